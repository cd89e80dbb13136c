import { setImmediate } from "node:timers/promises";

const SLICE_MS = 10;

/** Lets a long synchronous loop give way to other calls, and stop when it is told to. */
export class TimeSlices {
  readonly #signal: AbortSignal;
  #end = Date.now() + SLICE_MS;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  get isUsedUp(): boolean {
    return Date.now() >= this.#end;
  }

  throwIfStopped(): void {
    this.#signal.throwIfAborted();
  }

  async next(): Promise<void> {
    await setImmediate();
    this.throwIfStopped();
    this.#end = Date.now() + SLICE_MS;
  }
}
