import type { Job, Outcome } from "./messages.ts";
import { Runner } from "./runner.ts";

const MAX_RUNNERS = 4;
const IDLE_MS = 60_000;

/** Runs jobs in a few child processes, so that a slow query does not hold up the others. */
export class RunnerPool {
  readonly #idle: Runner[] = [];
  readonly #waiting: Array<() => void> = [];
  readonly #retirement = setTimeout(() => this.releaseIdle(), IDLE_MS).unref();
  #running = 0;

  async run(job: Job, signal: AbortSignal): Promise<Outcome> {
    if (this.#running < MAX_RUNNERS) this.#running += 1;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await this.#runOnFreeRunner(job, signal);
    } finally {
      // The place passes straight to whoever is next.
      const next = this.#waiting.shift();
      if (next) next();
      else this.#running -= 1;
    }
  }

  async #runOnFreeRunner(job: Job, signal: AbortSignal): Promise<Outcome> {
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
