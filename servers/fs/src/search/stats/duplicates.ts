import { createHash } from "node:crypto";
import { HEAD_BYTES } from "../../sandbox/open.ts";
import { hashFile } from "./contents.ts";
import type { FileInfo, FileScanner } from "./scanner.ts";

const MAX_PATHS_NAMED = 20;

export interface Duplicates {
  sha256: string;
  size: number;
  count: number;
  paths: string[];
}

/**
 * Returns the files that have the same size as another file. Of several hard links to one file,
 * only the first is considered.
 */
export function possibleDuplicates(files: FileInfo[]): FileInfo[] {
  const distinct = groupBy(files, ({ path, inode }) => inode ?? path).flatMap((links) =>
    links.slice(0, 1),
  );
  return groupsOfSeveral(distinct, ({ size }) => size || undefined).flat();
}

/** Finds the groups of equal files. The groups that waste the most space come first. */
export async function findDuplicates(
  candidates: FileInfo[],
  scanner: FileScanner,
): Promise<Duplicates[]> {
  // Large files of one size mostly differ at the start, so hashing the start first saves reading
  // the rest.
  const headHashes = new Map<FileInfo, string>();
  const large = candidates.filter(({ size }) => size > HEAD_BYTES);
  await scanner.each(large, async (info, { head }) => {
    headHashes.set(info, `${info.size} ${createHash("sha256").update(head).digest("hex")}`);
  });
  const alike = groupsOfSeveral(candidates, (info) => headHashes.get(info) ?? info.size).flat();
  await scanner.each(alike, async (info, file, signal) => {
    info.sha256 = await hashFile(file, signal);
  });
  return groupsOfSeveral(alike, ({ sha256 }) => sha256)
    .map((group) => ({
      sha256: group[0]?.sha256 ?? "",
      size: group[0]?.size ?? 0,
      count: group.length,
      paths: group.slice(0, MAX_PATHS_NAMED).map(({ path }) => path),
    }))
    .sort((a, b) => b.size * (b.count - 1) - a.size * (a.count - 1));
}

function groupsOfSeveral(files: FileInfo[], getKey: (info: FileInfo) => unknown): FileInfo[][] {
  return groupBy(files, getKey).filter((group) => group.length > 1);
}

/** Groups files by key, and leaves out the files that have no key. */
function groupBy(files: FileInfo[], getKey: (info: FileInfo) => unknown): FileInfo[][] {
  const groups = new Map<unknown, FileInfo[]>();
  for (const info of files) {
    const key = getKey(info);
    const group = groups.get(key);
    if (group) group.push(info);
    else if (key !== undefined) groups.set(key, [info]);
  }
  return [...groups.values()];
}
