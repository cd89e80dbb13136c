import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../scheduling/time-slices.ts";
import { type Entry, entriesOf } from "./entries.ts";
import type { Matcher } from "./glob.ts";

interface Search {
  matches: Matcher;
  excludes: Matcher;
  maxDepth: number;
  /** How many matches to pass over. */
  offset: number;
  /** The search ends once the paths found are this long together. */
  maxCharacters: number;
}

interface Found {
  paths: string[];
  /** The folders that could not be read. */
  skipped: string[];
  more: boolean;
}

/** Walks depth first, in the same order each time. */
export async function search(
  sandbox: Sandbox,
  folder: string,
  query: Search,
  signal: AbortSignal,
): Promise<Found> {
  const found: Found = { paths: [], skipped: [], more: false };
  const slices = new TimeSlices(signal);
  const pending: Entry[] = entriesOf(sandbox, folder).reverse();
  let toPass = query.offset;
  let characters = 0;

  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    if (slices.isUsedUp) await slices.next();
    if (query.excludes(entry.relative)) continue;
    if (query.matches(entry.relative) && toPass-- <= 0) {
      if (characters > query.maxCharacters) return { ...found, more: true };
      found.paths.push(entry.path);
      characters += entry.path.length;
    }
    if (entry.kind !== "directory" || entry.depth >= query.maxDepth) continue;
    try {
      for (const child of entriesOf(sandbox, entry).reverse()) pending.push(child);
    } catch {
      found.skipped.push(entry.path);
    }
  }
  return found;
}
