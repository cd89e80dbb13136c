// Other servers that share the journal.
import { dirname } from "node:path";
import type { Entry, Journal } from "../journal/journal.ts";
import { pathsOf, readRecord } from "../journal/record.ts";

/** Tells what other servers do from the moment that it is made. */
export class Rivals {
  readonly #journal: Journal;
  readonly #earlier: Set<string>;

  constructor(journal: Journal) {
    this.#journal = journal;
    this.#earlier = new Set(journal.finished().map(({ id }) => id));
  }

  /** Each publishes its record before it asks, so of two that collide one at least gives way. */
  areChanging(paths: string[]): boolean {
    return touches(
      this.#journal.unfinished().filter(({ isBusy }) => isBusy),
      paths,
    );
  }

  haveChanged(path: string): boolean {
    return (
      this.areChanging([path]) ||
      touches(
        this.#journal.finished().filter(({ id }) => !this.#earlier.has(id)),
        [path],
      )
    );
  }
}

function touches(entries: Entry[], ours: string[]): boolean {
  const theirs = entries.flatMap(({ folder }) => {
    const record = readRecord(folder);
    return typeof record === "object" ? pathsOf(record.steps) : [];
  });
  return anyWithin(ours, new Set(theirs)) || anyWithin(theirs, new Set(ours));
}

function anyWithin(paths: string[], folders: Set<string>): boolean {
  const isWithin = (path: string): boolean =>
    folders.has(path) || (dirname(path) !== path && isWithin(dirname(path)));
  return paths.some(isWithin);
}
