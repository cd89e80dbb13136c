import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../util/errors.ts";
import { announceIdle, IDLE_STAGE_MS, type IdleStage } from "../../util/idle.ts";
import type { Logger } from "../../util/log.ts";
import { GlibcAllocator } from "./glibc-allocator.ts";

/** The collection waits this long, so that idle workers have ended and their objects are garbage. */
const COLLECTION_DELAY_MS = 5000;
/** V8 frees the collected buffers in another thread, so the allocator gets them a little later. */
const TRIM_DELAY_MS = 1000;
/** The allocator is set up this long after the first call, so that the first reply does not wait. */
const ALLOCATOR_DELAY_MS = 500;

/** Counts a server's running calls, and gives memory back once there has been none for a while. */
export class IdleMonitor {
  readonly #log: Logger;
  #running = 0;
  #allocator: GlibcAllocator | undefined;
  #timers: NodeJS.Timeout[] | undefined;

  constructor(log: Logger) {
    this.#log = log;
  }

  callStarted(): void {
    this.#running += 1;
  }

  callEnded(): void {
    this.#running -= 1;
    this.#timers ??= this.#start();
    for (const timer of this.#timers) timer.refresh();
  }

  /** Returns the timers of the idle stages. */
  #start(): NodeJS.Timeout[] {
    if (process.platform === "linux") {
      setTimeout(() => this.#setUpAllocator(), ALLOCATOR_DELAY_MS).unref();
    }
    return (["short", "long"] as const).map((stage) =>
      setTimeout(() => void this.#release(stage), IDLE_STAGE_MS[stage]).unref(),
    );
  }

  #setUpAllocator(): void {
    try {
      this.#allocator = new GlibcAllocator();
    } catch (error) {
      this.#log.debug(`Freed memory will stay with the process: ${messageOf(error)}`);
    }
  }

  async #release(stage: IdleStage): Promise<void> {
    if (this.#running > 0) return;
    announceIdle(stage);
    await sleep(COLLECTION_DELAY_MS, undefined, { ref: false });
    if (this.#running > 0) return;
    await shrinkHeap().catch((error: unknown) =>
      this.#log.debug(`The heap was not shrunk: ${messageOf(error)}`),
    );
    await sleep(TRIM_DELAY_MS, undefined, { ref: false });
    this.#allocator?.trim();
  }
}

/**
 * V8 collects only when a program allocates, so an idle one keeps its garbage. This command, unlike
 * `gc()`, also returns the empty pages to the system. The session is in-process and opens no port.
 */
async function shrinkHeap(): Promise<void> {
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  session.connect();
  await session.post("HeapProfiler.collectGarbage").finally(() => session.disconnect());
}
