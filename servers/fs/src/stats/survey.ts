import { lstatSync, type Stats } from "node:fs";
import { ToolError } from "@org/mcp-shared";
import { fileFilter } from "../finding/scope.ts";
import type { Skipped } from "../finding/skipped.ts";
import { walkFiles } from "../finding/walk.ts";
import type { Entry } from "../folders/entries.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { countsOf, sha256Of } from "./contents.ts";
import { type Duplicates, findDuplicates, possibleDuplicates } from "./duplicates.ts";
import { type FileFacts, Inspector } from "./inspector.ts";

const MAX_FILES = 500_000;
/** Up to this much reading, duplicates are found without being asked for. */
const UNASKED = { files: 1000, bytes: 32 * 1024 ** 2 };

interface Request {
  path: string;
  glob?: string | undefined;
  include: Array<"lines" | "words" | "sha256" | "duplicates">;
  sortBy: "path" | "size" | "modified" | "lines" | "words";
  offset: number;
  limit: number;
}

type Listed = Omit<FileFacts, "inode" | "modifiedMs"> & { modified: string };

interface Survey {
  /** The page. */
  files: Listed[];
  totals: { files: number; directories: number; bytes: number; lines?: number; words?: number };
  /** The groups at the page's positions, if they were looked for. */
  duplicates: Duplicates[] | undefined;
  duplicateGroups: number | undefined;
  skipped: Skipped;
}

export async function survey(
  sandbox: Sandbox,
  request: Request,
  progress: (done: number) => void,
  signal: AbortSignal,
): Promise<Survey> {
  const { sortBy, offset, limit } = request;
  const asked = new Set([...request.include, sortBy]);
  const inspector = new Inspector(sandbox, progress, signal);
  const { files, directories } = await listFiles(sandbox, request, inspector.skipped, signal);

  const counted = (["lines", "words"] as const).filter((name) => asked.has(name));
  await inspector.each(counted.length > 0 ? files : [], async (facts, file) => {
    const counts = await countsOf(file, signal);
    if (counts) for (const name of counted) facts[name] = counts[name];
  });
  const totals: Survey["totals"] = { files: files.length, directories, bytes: sum(files, "size") };
  for (const name of counted) totals[name] = sum(files, name);

  const candidates = possibleDuplicates(files);
  const isCheap = candidates.length <= UNASKED.files && sum(candidates, "size") <= UNASKED.bytes;
  const groups =
    isCheap || asked.has("duplicates") || asked.has("sha256")
      ? await findDuplicates(candidates, inspector)
      : undefined;

  if (sortBy !== "path") {
    const field = sortBy === "modified" ? "modifiedMs" : sortBy;
    files.sort((a, b) => (b[field] ?? -1) - (a[field] ?? -1));
  }
  const shown = files.slice(offset, offset + limit);
  const unhashed = shown.filter(({ sha256 }) => asked.has("sha256") && !sha256);
  await inspector.each(unhashed, async (facts, file) => {
    facts.sha256 = await sha256Of(file, signal);
  });
  return {
    files: shown.map(({ inode: _inode, modifiedMs, sha256, ...facts }) => ({
      ...facts,
      modified: new Date(modifiedMs).toJSON() ?? "unknown",
      sha256: asked.has("sha256") ? sha256 : undefined,
    })),
    totals,
    duplicates: groups?.slice(offset, offset + limit),
    duplicateGroups: groups?.length,
    skipped: inspector.skipped,
  };
}

/** In order of path. */
async function listFiles(
  sandbox: Sandbox,
  { path, glob }: Request,
  skipped: Skipped,
  signal: AbortSignal,
): Promise<{ files: FileFacts[]; directories: number }> {
  const matches = fileFilter(glob);
  const files: FileFacts[] = [];
  let directories = 0;
  const wants = ({ kind, relative }: Entry): boolean => {
    if (kind === "file") return matches(relative);
    directories += 1;
    return true;
  };
  const visit = ({ path }: Entry, { size, mtimeMs, nlink }: Stats): void => {
    const inode = nlink > 1 ? inodeOf(path) : undefined;
    if (files.push({ path, size, modifiedMs: mtimeMs, inode }) <= MAX_FILES) return;
    throw new ToolError("too_large", `There are more than ${MAX_FILES} files.`, {
      hint: "Give a smaller folder as path, or a glob.",
    });
  };
  await sandbox.reading(path, (top) => walkFiles(sandbox, top, { wants, visit, skipped }, signal));
  return { files: files.sort((a, b) => (a.path < b.path ? -1 : 1)), directories };
}

/** Some file systems number their files beyond what a double tells apart. */
function inodeOf(path: string): string | undefined {
  const stats = lstatSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

function sum(files: FileFacts[], field: "size" | "lines" | "words"): number {
  return files.reduce((total, facts) => total + (facts[field] ?? 0), 0);
}
