import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { messageOf, systemCodeOf, ToolError, withDeadline } from "@org/mcp-shared";
import pLimit from "p-limit";
import * as z from "zod";
import type { Conversion, Converted } from "../html/convert.ts";
import type { RobotsQuestion } from "../pages/robots-rules.ts";
import type { Job, Outcome } from "./jobs.ts";

const MAX_WORKERS = 4;
const MAX_SECONDS = 15;
const MAX_HEAP_MIB = 768;
const IDLE_MS = 60_000;
const RAW_HINT = "Call fetch with raw: true to read the source, or use another page.";
const ROBOTS_HINT = "Use another source, or ask the user to add --ignore-robots-txt.";

const converted = z.object({ title: z.string(), content: z.string() });

/** Runs jobs on threads, which start on demand and are ended to stop a job. */
export class WorkerPool {
  readonly #inTurn = pLimit(MAX_WORKERS);
  readonly #idle = new Map<Worker, NodeJS.Timeout>();

  async convert(conversion: Conversion, signal: AbortSignal): Promise<Converted> {
    const outcome = await this.#run({ kind: "convert", ...conversion }, signal);
    return converted.parse(valueOrThrow(outcome, "The page", RAW_HINT));
  }

  async isAllowed(question: RobotsQuestion, signal: AbortSignal): Promise<boolean> {
    const outcome = await this.#run({ kind: "robots", ...question }, signal);
    return valueOrThrow(outcome, "The site's robots.txt", ROBOTS_HINT) === true;
  }

  #run(job: Job, signal: AbortSignal): Promise<Outcome | { fault: unknown }> {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const worker = this.#take();
      const overtime = new Error(`takes more than ${MAX_SECONDS} s to read`);
      const deadline = {
        parents: [signal],
        milliseconds: MAX_SECONDS * 1000,
        onTimeout: (): Error => overtime,
      };
      try {
        worker.postMessage(job);
        const [outcome]: Outcome[] = await withDeadline(deadline, (signal) =>
          once(worker, "message", { signal }),
        );
        this.#rest(worker);
        return outcome ?? { fault: "no answer" };
      } catch (fault) {
        await worker.terminate();
        signal.throwIfAborted();
        if (fault === overtime) return { limit: overtime.message };
        if (systemCodeOf(fault) !== "ERR_WORKER_OUT_OF_MEMORY") return { fault };
        return { limit: `takes more than ${MAX_HEAP_MIB} MiB of memory to read` };
      }
    });
  }

  #take(): Worker {
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      return worker;
    }
    const worker = new Worker(new URL("worker.entry.js", import.meta.url), {
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MIB },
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

function valueOrThrow(
  outcome: Outcome | { fault: unknown },
  subject: string,
  hint: string,
): unknown {
  if ("value" in outcome) return outcome.value;
  if ("limit" in outcome)
    throw new ToolError("too_large", `${subject} ${outcome.limit}.`, { hint });
  const message = `${subject} could not be read: ${messageOf(outcome.fault)}`;
  throw new ToolError("unsupported", message, { hint, cause: outcome.fault });
}
