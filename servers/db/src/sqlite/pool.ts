import pLimit from "p-limit";
import type { Job, Outcome } from "./messages.ts";
import { Runner } from "./runner.ts";

const MAX_RUNNERS = 4;
const IDLE_MS = 60_000;

/** Runs jobs in a few child processes, so that a slow query does not hold up the others. */
export class RunnerPool {
  readonly #idle: Runner[] = [];
  readonly #inTurn = pLimit(MAX_RUNNERS);
  readonly #retirement = setTimeout(() => this.releaseIdle(), IDLE_MS).unref();

  run(job: Job, signal: AbortSignal): Promise<Outcome> {
    return this.#inTurn(() => this.#runOnFreeRunner(job, signal));
  }

  async #runOnFreeRunner(job: Job, signal: AbortSignal): Promise<Outcome> {
    signal.throwIfAborted();
    let runner = this.#idle.pop();
    while (runner && !runner.isAlive) runner = this.#idle.pop();
    runner ??= new Runner();
    try {
      return await runner.run(job, signal);
    } finally {
      this.#idle.push(runner);
      this.#retirement.refresh();
    }
  }

  /** Gives back the memory and lets go of the user's files. A busy runner ends with its call's signal. */
  releaseIdle(): void {
    for (const runner of this.#idle.splice(0)) runner.kill();
  }
}
