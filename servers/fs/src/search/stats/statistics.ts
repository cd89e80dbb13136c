import { lstatSync } from "node:fs";
import { ToolError } from "@org/mcp-shared";
import type { Entry } from "../../read/folders/entries.ts";
import { fileFilter } from "../../read/folders/scope.ts";
import type { SkippedFiles } from "../../read/folders/skipped.ts";
import { walkFiles } from "../../read/folders/walk.ts";
import type { EntryStats } from "../../sandbox/mounts.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { countLinesAndWords, hashFile } from "./contents.ts";
import { type Duplicates, findDuplicates, possibleDuplicates } from "./duplicates.ts";
import { type FileInfo, FileScanner } from "./scanner.ts";

const MAX_FILES = 500_000;
/** Duplicates are looked for even without a request, if that takes no more reading than this. */
const CHEAP_DUPLICATE_SEARCH = { files: 1000, bytes: 32 * 1024 ** 2 };

interface StatisticsQuery {
  path: string;
  glob?: string | undefined;
  include: Array<"lines" | "words" | "sha256" | "duplicates">;
  sortBy: "path" | "size" | "modified" | "lines" | "words";
  offset: number;
  limit: number;
}

type ListedFile = Omit<FileInfo, "inode" | "modifiedMs"> & { modified: string };

interface FileStatistics {
  /** The files of the requested page. */
  files: ListedFile[];
  totals: { files: number; directories: number; bytes: number; lines?: number; words?: number };
  /** The groups of duplicates at the same offset as the page, if duplicates were looked for. */
  duplicates: Duplicates[] | undefined;
  duplicateGroups: number | undefined;
  skipped: SkippedFiles;
}

/** Lists and measures the files below a path, for `file_stats`. */
export async function collectStatistics(
  sandbox: Sandbox,
  request: StatisticsQuery,
  progress: (done: number) => void,
  signal: AbortSignal,
): Promise<FileStatistics> {
  const { sortBy, offset, limit } = request;
  const asked = new Set([...request.include, sortBy]);
  const scanner = new FileScanner(sandbox, progress, signal);
  const { files, directories } = await listFiles(sandbox, request, scanner.skipped, signal);

  const counted = (["lines", "words"] as const).filter((name) => asked.has(name));
  await scanner.each(counted.length > 0 ? files : [], async (info, file) => {
    const counts = await countLinesAndWords(file, signal);
    if (counts) for (const name of counted) info[name] = counts[name];
  });
  const totals: FileStatistics["totals"] = {
    files: files.length,
    directories,
    bytes: sum(files, "size"),
  };
  for (const name of counted) totals[name] = sum(files, name);

  const candidates = possibleDuplicates(files);
  const isCheap =
    candidates.length <= CHEAP_DUPLICATE_SEARCH.files &&
    sum(candidates, "size") <= CHEAP_DUPLICATE_SEARCH.bytes;
  const groups =
    isCheap || asked.has("duplicates") || asked.has("sha256")
      ? await findDuplicates(candidates, scanner)
      : undefined;

  if (sortBy !== "path") {
    const field = sortBy === "modified" ? "modifiedMs" : sortBy;
    files.sort((a, b) => (b[field] ?? -1) - (a[field] ?? -1));
  }
  const shown = files.slice(offset, offset + limit);
  const unhashed = shown.filter(({ sha256 }) => asked.has("sha256") && !sha256);
  await scanner.each(unhashed, async (info, file) => {
    info.sha256 = await hashFile(file, signal);
  });
  return {
    files: shown.map(({ inode: _inode, modifiedMs, sha256, ...info }) => ({
      ...info,
      modified: new Date(modifiedMs).toJSON() ?? "unknown",
      sha256: asked.has("sha256") ? sha256 : undefined,
    })),
    totals,
    duplicates: groups?.slice(offset, offset + limit),
    duplicateGroups: groups?.length,
    skipped: scanner.skipped,
  };
}

/** Lists the files in order of path, and counts the directories. */
async function listFiles(
  sandbox: Sandbox,
  { path, glob }: StatisticsQuery,
  skipped: SkippedFiles,
  signal: AbortSignal,
): Promise<{ files: FileInfo[]; directories: number }> {
  const matches = fileFilter(glob);
  const files: FileInfo[] = [];
  let directories = 0;
  const wants = ({ kind, relative }: Entry): boolean => {
    if (kind === "file") return matches(relative);
    directories += 1;
    return true;
  };
  const visit = ({ path }: Entry, { size, mtimeMs, nlink }: EntryStats): void => {
    const inode = nlink > 1 ? readInode(path) : undefined;
    if (files.push({ path, size, modifiedMs: mtimeMs, inode }) <= MAX_FILES) return;
    throw new ToolError("too_large", `There are more than ${MAX_FILES} files.`, {
      hint: "Give a smaller folder as path, or a glob.",
    });
  };
  await sandbox.reading(path, (root) =>
    walkFiles(sandbox, root, { wants, visit, skipped }, signal),
  );
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), directories };
}

/**
 * Reads the inode number as a bigint, because some file systems use numbers too large for a double.
 */
function readInode(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

function sum(files: FileInfo[], field: "size" | "lines" | "words"): number {
  return files.reduce((total, info) => total + (info[field] ?? 0), 0);
}
