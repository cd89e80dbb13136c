import { dirname } from "node:path";
import type { Entry, Journal } from "../journal/journal.ts";
import { readRecord, stepPaths } from "../journal/record.ts";

/**
 * Detects changes to the same paths by other servers that share the journal. Changes that finished
 * before the detector was created are ignored.
 */
export class ConflictDetector {
  readonly #journal: Journal;
  readonly #finishedBefore: Set<string>;

  constructor(journal: Journal) {
    this.#journal = journal;
    this.#finishedBefore = new Set(journal.finished().map(({ id }) => id));
  }

  /**
   * Whether another server is changing one of `paths` now. Every server writes its record before it
   * calls this method, so at least one of two conflicting servers sees the other.
   */
  hasRunningConflict(paths: string[]): boolean {
    return overlap(
      this.#journal.unfinished().filter(({ isBusy }) => isBusy),
      paths,
    );
  }

  /**
   * Whether another server is changing `path`, or has changed it since the detector was created.
   */
  hasConflict(path: string): boolean {
    return (
      this.hasRunningConflict([path]) ||
      overlap(
        this.#journal.finished().filter(({ id }) => !this.#finishedBefore.has(id)),
        [path],
      )
    );
  }
}

function overlap(entries: Entry[], ours: string[]): boolean {
  const theirs = entries.flatMap(({ folder }) => {
    const record = readRecord(folder);
    return typeof record === "object" ? stepPaths(record.steps) : [];
  });
  return anyWithin(ours, new Set(theirs)) || anyWithin(theirs, new Set(ours));
}

function anyWithin(paths: string[], folders: Set<string>): boolean {
  const isWithin = (path: string): boolean =>
    folders.has(path) || (dirname(path) !== path && isWithin(dirname(path)));
  return paths.some(isWithin);
}
