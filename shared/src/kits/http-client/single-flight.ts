import { untilAborted } from "../../util/abort.ts";

interface Flight<Result> {
  promise: Promise<Result>;
  controller: AbortController;
  waiters: number;
}

/**
 * Lets concurrent callers share one run of identical work. The work is aborted only after all of
 * them have cancelled.
 */
export class SingleFlight<Result> {
  readonly #flights = new Map<string, Flight<Result>>();

  async join(
    key: string,
    signal: AbortSignal,
    start: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    let flight = this.#flights.get(key);
    if (!flight) {
      const controller = new AbortController();
      flight = { promise: start(controller.signal), controller, waiters: 0 };
      this.#flights.set(key, flight);
    }
    flight.waiters += 1;
    try {
      return await untilAborted(flight.promise, signal);
    } finally {
      flight.waiters -= 1;
      if (flight.waiters === 0) {
        this.#flights.delete(key);
        flight.controller.abort();
      }
    }
  }
}
