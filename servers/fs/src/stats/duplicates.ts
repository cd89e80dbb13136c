import { createHash } from "node:crypto";
import { HEAD_BYTES } from "../sandbox/open.ts";
import { sha256Of } from "./contents.ts";
import type { FileFacts, Inspector } from "./inspector.ts";

const MAX_PATHS_NAMED = 20;

export interface Duplicates {
  sha256: string;
  size: number;
  count: number;
  paths: string[];
}

/** The files that share their size with another. Of hard links to one file, the first stands for all. */
export function possibleDuplicates(files: FileFacts[]): FileFacts[] {
  const distinct = groupsOf(files, ({ path, inode }) => inode ?? path).flatMap((links) =>
    links.slice(0, 1),
  );
  return withTwin(distinct, ({ size }) => size || undefined).flat();
}

/** Groups of equal files, those that waste the most first. */
export async function findDuplicates(
  candidates: FileFacts[],
  inspector: Inspector,
): Promise<Duplicates[]> {
  // Large files of one size mostly differ at the start, which saves reading the rest.
  const starts = new Map<FileFacts, string>();
  const large = candidates.filter(({ size }) => size > HEAD_BYTES);
  await inspector.each(large, async (facts, { head }) => {
    starts.set(facts, `${facts.size} ${createHash("sha256").update(head).digest("hex")}`);
  });
  const alike = withTwin(candidates, (facts) => starts.get(facts) ?? facts.size).flat();
  await inspector.each(alike, async (facts, file, signal) => {
    facts.sha256 = await sha256Of(file, signal);
  });
  return withTwin(alike, ({ sha256 }) => sha256)
    .map((group) => ({
      sha256: group[0]?.sha256 ?? "",
      size: group[0]?.size ?? 0,
      count: group.length,
      paths: group.slice(0, MAX_PATHS_NAMED).map(({ path }) => path),
    }))
    .sort((a, b) => b.size * (b.count - 1) - a.size * (a.count - 1));
}

function withTwin(files: FileFacts[], keyOf: (facts: FileFacts) => unknown): FileFacts[][] {
  return groupsOf(files, keyOf).filter((group) => group.length > 1);
}

/** Leaves out the files that have no key. */
function groupsOf(files: FileFacts[], keyOf: (facts: FileFacts) => unknown): FileFacts[][] {
  const groups = new Map<unknown, FileFacts[]>();
  for (const facts of files) {
    const key = keyOf(facts);
    const group = groups.get(key);
    if (group) group.push(facts);
    else if (key !== undefined) groups.set(key, [facts]);
  }
  return [...groups.values()];
}
