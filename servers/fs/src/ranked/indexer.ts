import { setTimeout } from "node:timers/promises";
import { ToolError } from "@org/mcp-shared";
import { WorkerPool } from "@org/mcp-shared/workers";
import { reasonOf } from "../finding/skipped.ts";
import { withFile } from "../sandbox/open.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { PARSING_LIMITS, SPLIT_HINT } from "../text/document-limits.ts";
import { indexableOf } from "./indexable.ts";
import type { Indexable, IndexedText } from "./indexed.ts";
import { isCurrent, type Known, Store, type Version } from "./store.ts";

const MAX_INDEX_MIB = 384;
/** More than there are workers, so that the next files are read while others are indexed. */
const LANES = 4;
const FULL = `does not fit the index of ${MAX_INDEX_MIB} MiB; search a smaller folder`;

export interface Update {
  files: Map<string, Version>;
  /** When to stop waiting, and make do with what is there. */
  until: number;
  progress(done: number, total: number, message: string): void;
  signal: AbortSignal;
}

/** Reads files into the store. Each is kept as soon as it is done, so no call's work is lost. */
export class Indexer {
  readonly store = new Store(MAX_INDEX_MIB * 1024 ** 2);
  readonly #sandbox: Sandbox;
  readonly #pool = new WorkerPool<Indexable, IndexedText>({
    entry: new URL("indexing.entry.js", import.meta.url),
    ...PARSING_LIMITS,
  });
  readonly #underWay = new Map<string, Promise<unknown>>();

  constructor(sandbox: Sandbox) {
    this.#sandbox = sandbox;
  }

  /** What is known of each of `files` by the time given. The others are left out. */
  async update(update: Update): Promise<Map<string, Known>> {
    const { files, until, progress, signal } = update;
    const ready = new Map<string, Known>();
    const stale: Array<[string, Version]> = [];
    for (const [path, version] of files) {
      const known = this.#current(path, version);
      if (known) ready.set(path, known);
      else stale.push([path, version]);
    }
    if (stale.length === 0) return ready;

    // Small files first, so that a few giants do not use up the time or the room.
    const queue = stale.sort(([, a], [, b]) => a.size - b.size).values();
    let isFull = false;
    const lane = async (): Promise<void> => {
      for (const [path, version] of queue) {
        const known = isFull ? undefined : await this.#indexOnce(path, version, update);
        isFull ||= !known;
        ready.set(path, known ?? { version, readAt: 0, problem: FULL });
        progress(ready.size, files.size, "Indexing");
        if (Date.now() >= until) return;
      }
    };
    const timer = new AbortController();
    // Files that are under way when the time is up get finished, for the next call.
    await Promise.race([
      Promise.all(Array.from({ length: LANES }, lane)),
      setTimeout(Math.max(until - Date.now(), 1), undefined, { signal: timer.signal }),
    ]).finally(() => timer.abort());
    signal.throwIfAborted();
    return new Map(ready);
  }

  #current(path: string, version: Version): Known | undefined {
    const known = this.store.get(path);
    return known && isCurrent(known, version) ? known : undefined;
  }

  /** Waits for another call that is at the same file. Nothing means that the store is full. */
  async #indexOnce(path: string, version: Version, update: Update): Promise<Known | undefined> {
    while (this.#underWay.has(path)) await Promise.allSettled([this.#underWay.get(path)]);
    const known = this.#current(path, version);
    if (known) return known;
    const work = this.#index(path, version, update).finally(() => this.#underWay.delete(path));
    this.#underWay.set(path, work);
    return work;
  }

  async #index(path: string, version: Version, update: Update): Promise<Known | undefined> {
    const { files, signal } = update;
    signal.throwIfAborted();
    const known: Known = { version, readAt: Date.now() };
    try {
      const content = await this.#sandbox.reading(path, (real) => withFile(real, indexableOf));
      if (content) {
        known.text = await this.#pool.run(content, { subject: path, hint: SPLIT_HINT }, signal);
      }
    } catch (error) {
      known.problem = reasonOf(error, path, signal);
      // Any other failure may pass without a change to the file.
      const isLasting = error instanceof ToolError && /^(unsupported|too_large)$/.test(error.code);
      if (!isLasting) return known;
    }
    return this.store.set(path, known, files) ? known : undefined;
  }
}
