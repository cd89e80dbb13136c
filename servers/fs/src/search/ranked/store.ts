import type { Stats } from "node:fs";
import { type IndexedText, indexSize } from "./indexed-text.ts";

/** The memory that an entry takes in addition to its arrays. */
const OVERHEAD_BYTES = 1024;
/**
 * Two changes within this time can get the same time stamp. The coarse tick is for file systems
 * that store whole seconds.
 */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/**
 * Identifies one version of a file. It includes `ctimeMs`, because no program can set that time
 * back.
 */
export type FileVersion = Pick<Stats, "ino" | "size" | "mtimeMs" | "ctimeMs">;

export interface IndexEntry {
  version: FileVersion;
  /** The time at which reading the file began. */
  readAt: number;
  /** The text is absent if the file is not text or has a `problem`. */
  text?: IndexedText;
  problem?: string;
}

/** Whether the entry is certain to describe the file whose version is now `current`. */
export function isCurrent({ version: indexed, readAt }: IndexEntry, current: FileVersion): boolean {
  const tick = indexed.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return (
    indexed.ctimeMs === current.ctimeMs &&
    indexed.mtimeMs === current.mtimeMs &&
    indexed.size === current.size &&
    indexed.ino === current.ino &&
    // A file that was read in the tick of its last change may have changed again in that tick.
    Math.abs(readAt - indexed.ctimeMs) > tick
  );
}

/** The index entry of each file, within a memory budget. */
export class IndexStore {
  readonly #files = new Map<string, IndexEntry>();
  #freeBytes: number;

  constructor(maxBytes: number) {
    this.#freeBytes = maxBytes;
  }

  get(path: string): IndexEntry | undefined {
    return this.#files.get(path);
  }

  /**
   * Stores an entry. To make room, the oldest entries that are not `needed` are evicted. Returns
   * false if the entry still does not fit.
   */
  set(path: string, entry: IndexEntry, needed: Pick<Set<string>, "has">): boolean {
    this.#evict(path);
    for (const other of this.#files.keys()) {
      if (entrySize(entry) <= this.#freeBytes) break;
      if (!needed.has(other)) this.#evict(other);
    }
    if (entrySize(entry) > this.#freeBytes) return false;
    this.#freeBytes -= entrySize(entry);
    this.#files.set(path, entry);
    return true;
  }

  evictWhere(isObsolete: (path: string) => boolean): void {
    for (const path of this.#files.keys()) if (isObsolete(path)) this.#evict(path);
  }

  #evict(path: string): void {
    const entry = this.#files.get(path);
    if (entry) this.#freeBytes += entrySize(entry);
    this.#files.delete(path);
  }
}

function entrySize({ text }: IndexEntry): number {
  return OVERHEAD_BYTES + (text ? indexSize(text) : 0);
}
