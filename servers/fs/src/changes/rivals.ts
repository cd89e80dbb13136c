import { dirname } from "node:path";
import type { Journal } from "../journal/journal.ts";
import { pathsOf, readRecord, type Step } from "../journal/record.ts";

/**
 * Whether another server is at work on the same paths. Each publishes its record before it looks,
 * so of two that collide at least one sees the other and gives way.
 */
export function isContested(journal: Journal, steps: Step[]): boolean {
  const theirs = journal.unfinished().flatMap(({ folder, isBusy }) => {
    const record = isBusy && readRecord(folder);
    return typeof record === "object" ? pathsOf(record.steps) : [];
  });
  const ours = pathsOf(steps);
  return anyWithin(ours, new Set(theirs)) || anyWithin(theirs, new Set(ours));
}

function anyWithin(paths: string[], folders: Set<string>): boolean {
  const isWithin = (path: string): boolean =>
    folders.has(path) || (dirname(path) !== path && isWithin(dirname(path)));
  return paths.some(isWithin);
}
