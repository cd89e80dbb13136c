import type { Stats } from "node:fs";
import { type IndexedText, sizeOf } from "./indexed.ts";

/** What a file costs beside its arrays. */
const OVERHEAD_BYTES = 1024;
/** How long two changes can share a time stamp, with and without fractions of a second. */
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/** Tells one state of a file from another. No program can set back the time of a change. */
export type Version = Pick<Stats, "ino" | "size" | "mtimeMs" | "ctimeMs">;

export interface Known {
  version: Version;
  /** When the reading of the file began. */
  readAt: number;
  /** Absent for a file that is no text, or that has a `problem`. */
  text?: IndexedText;
  problem?: string;
}

/** Whether `known` is certain to describe the file that now has `version`. */
export function isCurrent({ version: then, readAt }: Known, now: Version): boolean {
  const tick = then.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return (
    then.ctimeMs === now.ctimeMs &&
    then.mtimeMs === now.mtimeMs &&
    then.size === now.size &&
    then.ino === now.ino &&
    // A file that was read in the tick of its last change may have changed again in that tick.
    Math.abs(readAt - then.ctimeMs) > tick
  );
}

/** What is known of each file, within a budget of memory. */
export class Store {
  readonly #files = new Map<string, Known>();
  #room: number;

  constructor(maxBytes: number) {
    this.#room = maxBytes;
  }

  get(path: string): Known | undefined {
    return this.#files.get(path);
  }

  /** Makes room by forgetting the oldest files that are not `needed`. False if that is too little. */
  set(path: string, known: Known, needed: Pick<Set<string>, "has">): boolean {
    this.#forget(path);
    for (const other of this.#files.keys()) {
      if (costOf(known) <= this.#room) break;
      if (!needed.has(other)) this.#forget(other);
    }
    if (costOf(known) > this.#room) return false;
    this.#room -= costOf(known);
    this.#files.set(path, known);
    return true;
  }

  forgetWhere(isObsolete: (path: string) => boolean): void {
    for (const path of this.#files.keys()) if (isObsolete(path)) this.#forget(path);
  }

  #forget(path: string): void {
    const known = this.#files.get(path);
    if (known) this.#room += costOf(known);
    this.#files.delete(path);
  }
}

function costOf({ text }: Known): number {
  return OVERHEAD_BYTES + (text ? sizeOf(text) : 0);
}
