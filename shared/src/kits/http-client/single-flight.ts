import { untilAborted } from "../../util/abort.ts";

interface Flight<Result> {
  promise: Promise<Result>;
  controller: AbortController;
  users: number;
}

/** Lets concurrent callers share one run of identical work. */
export class SingleFlight<Result> {
  readonly #flights = new Map<string, Flight<Result>>();

  /**
   * Starts the work or joins it, and passes its result to `use`. The signal that `start` gets aborts
   * once every caller has cancelled or has finished with the result.
   */
  async join<Value>(
    key: string,
    signal: AbortSignal,
    start: (signal: AbortSignal) => Promise<Result>,
    use: (result: Result) => Promise<Value>,
  ): Promise<Value> {
    signal.throwIfAborted();
    const flight = this.#flights.get(key) ?? this.#start(key, start);
    flight.users += 1;
    try {
      const result = await untilAborted(flight.promise, signal);
      this.#close(key, flight);
      return await use(result);
    } finally {
      flight.users -= 1;
      if (flight.users === 0) {
        this.#close(key, flight);
        flight.controller.abort();
      }
    }
  }

  #start(key: string, start: (signal: AbortSignal) => Promise<Result>): Flight<Result> {
    const controller = new AbortController();
    const flight = { promise: start(controller.signal), controller, users: 0 };
    this.#flights.set(key, flight);
    return flight;
  }

  /** Makes later callers start the work again. */
  #close(key: string, flight: Flight<Result>): void {
    if (this.#flights.get(key) === flight) this.#flights.delete(key);
  }
}
