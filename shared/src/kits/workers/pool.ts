import { once } from "node:events";
import { Worker } from "node:worker_threads";
import pLimit, { type LimitFunction } from "p-limit";
import { withDeadline } from "../../util/abort.ts";
import { messageOf, systemCodeOf, ToolError } from "../../util/errors.ts";
import type { Outcome } from "./jobs.ts";

const IDLE_MS = 60_000;
const MEMORY_CHECK_MS = 50;
/** What a job may hold beside its heap. */
const BUFFERS_MIB = 256;

interface PoolOptions {
  /** A script that calls `answerJobs`. */
  entry: URL;
  maxWorkers: number;
  /** For one job. */
  maxSeconds: number;
  /** For one job. */
  maxHeapMib: number;
}

/** How to word a job's failure. */
interface Wording {
  /** Such as "The page". */
  subject: string;
  hint: string;
}

/** Runs jobs on threads, which start on demand and are ended to stop a job. */
export class WorkerPool<Job, Result> {
  readonly #options: PoolOptions;
  readonly #inTurn: LimitFunction;
  readonly #idle = new Map<Worker, NodeJS.Timeout>();

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#inTurn = pLimit(options.maxWorkers);
  }

  /** Fails with `too_large` or `unsupported`, or with the signal's reason. */
  async run(job: Job, { subject, hint }: Wording, signal: AbortSignal): Promise<Result> {
    const outcome = await this.#inTurn(() => this.#attempt(job, signal));
    if ("value" in outcome) return outcome.value;
    throw new ToolError(outcome.code, `${subject} ${outcome.reason}.`, {
      hint: outcome.hint ?? hint,
    });
  }

  async #attempt(job: Job, signal: AbortSignal): Promise<Outcome<Result>> {
    signal.throwIfAborted();
    const { maxSeconds, maxHeapMib } = this.#options;
    const worker = this.#take();
    const overtime = new Error(`takes more than ${maxSeconds} s to read`);
    const memory = new AbortController();
    const watch = this.#watchMemory(() => memory.abort());
    const deadline = {
      parents: [signal, memory.signal],
      milliseconds: maxSeconds * 1000,
      onTimeout: (): Error => overtime,
    };
    try {
      worker.postMessage(job);
      const [outcome]: Array<Outcome<Result>> = await withDeadline(deadline, (signal) =>
        once(worker, "message", { signal }),
      );
      this.#rest(worker);
      return outcome ?? { code: "unsupported", reason: "gave no answer" };
    } catch (fault) {
      await worker.terminate();
      signal.throwIfAborted();
      if (fault === overtime) return { code: "too_large", reason: overtime.message };
      if (memory.signal.aborted || systemCodeOf(fault) === "ERR_WORKER_OUT_OF_MEMORY") {
        const mib = maxHeapMib + (memory.signal.aborted ? BUFFERS_MIB : 0);
        return { code: "too_large", reason: `takes more than ${mib} MiB of memory to read` };
      }
      const reason = `could not be read: ${messageOf(fault).replace(/\.$/, "")}`;
      return { code: "unsupported", reason };
    } finally {
      clearInterval(watch);
    }
  }

  /** A thread's heap limit leaves out buffers, which is where compressed data unpacks to. */
  #watchMemory(onExcess: () => void): NodeJS.Timeout {
    let lowest = Number.POSITIVE_INFINITY;
    return setInterval(() => {
      const mib = process.memoryUsage.rss() / 1024 ** 2;
      lowest = Math.min(lowest, mib);
      const allowance = (this.#options.maxHeapMib + BUFFERS_MIB) * this.#inTurn.activeCount;
      if (mib - lowest > allowance) onExcess();
    }, MEMORY_CHECK_MS);
  }

  #take(): Worker {
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      return worker;
    }
    const worker = new Worker(this.#options.entry, {
      resourceLimits: { maxOldGenerationSizeMb: this.#options.maxHeapMib },
      // Cuts the thread off from the process's stdout, which carries only protocol.
      stdout: true,
    });
    // An error that comes after its job was given up must not end the process.
    return worker.on("error", () => this.#idle.delete(worker));
  }

  #rest(worker: Worker): void {
    const retire = (): void => {
      this.#idle.delete(worker);
      void worker.terminate();
    };
    worker.unref();
    this.#idle.set(worker, setTimeout(retire, IDLE_MS).unref());
  }
}
