import { readdirSync } from "node:fs";
import { sep } from "node:path";
import { ToolError } from "@org/mcp-shared";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { systemError } from "../../sandbox/system-errors.ts";
import { TimeSlices } from "../../sandbox/time-slices.ts";

const UNITS = ["B", "KB", "MB", "GB", "TB"];

/**
 * Folders that tools fill. Overviews and the index skip them, because they would hide the user's
 * own files.
 */
export const GENERATED_FOLDERS: string[] = [
  ".git",
  ".hg",
  ".svn",
  ".venv",
  "__pycache__",
  "node_modules",
];

export interface Entry {
  name: string;
  path: string;
  /** The path from the folder where the walk began, with `/` between names. */
  relative: string;
  /** The depth is 1 for an entry of the folder where the walk began. */
  depth: number;
  /** A link is always `other`, so that no walk follows a link. */
  kind: "directory" | "file" | "other";
}

/**
 * Lists the entries of a folder that the sandbox does not hide. Every listing uses this function.
 * The call is synchronous, because a trip through the thread pool costs more than reading most
 * folders.
 */
export function listEntries(sandbox: Sandbox, folder: string | Entry): Entry[] {
  const { path, relative, depth } =
    typeof folder === "string" ? { path: folder, relative: "", depth: 0 } : folder;
  const prefix = path.endsWith(sep) ? path : path + sep;
  return readNames(sandbox, path)
    .map(
      ([name, kind]): Entry => ({
        name,
        path: prefix + name,
        relative: relative ? `${relative}/${name}` : name,
        depth: depth + 1,
        kind,
      }),
    )
    .filter((entry) => !sandbox.hides(entry.path));
}

function readNames({ mounts }: Sandbox, folder: string): Array<[string, Entry["kind"]]> {
  const { member } = mounts.find(folder) ?? {};
  if (!member) {
    return readdirSync(folder, { withFileTypes: true }).map((found) => [
      found.name,
      found.isDirectory() ? "directory" : found.isFile() ? "file" : "other",
    ]);
  }
  if (!member.children) throw systemError("ENOTDIR", `${folder} is not a directory.`);
  return [...member.children]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { kind }]) => [name, kind === "link" ? "other" : kind]);
}

/** Quotes a name that holds a line break, so that it cannot look like two entries of a listing. */
export function quoteName(name: string): string {
  return /[\r\n]/.test(name) ? JSON.stringify(name) : name;
}

/** Formats an entry as in `[DIR] src`, with the name padded to `width`. */
export function formatEntry({ kind, name }: Entry, width = 0): string {
  return `${kind === "directory" ? "[DIR]" : "[FILE]"} ${quoteName(name).padEnd(width)}`;
}

interface SizedEntry extends Entry {
  size: number;
}

/**
 * Lists a folder with sizes. A link has the size of its target, or 0 if the target is missing or
 * hidden.
 */
export async function listEntriesWithSizes(
  sandbox: Sandbox,
  folder: string,
  signal: AbortSignal,
): Promise<SizedEntry[]> {
  const slices = new TimeSlices(signal);
  const sized: SizedEntry[] = [];
  for (const entry of listEntries(sandbox, folder)) {
    if (slices.isExpired) await slices.next();
    try {
      const path = entry.kind === "other" ? await sandbox.resolve(entry.path, "read") : entry.path;
      sized.push({ ...entry, size: sandbox.mounts.stat(path).size });
    } catch {
      sized.push({ ...entry, size: 0 });
    }
  }
  return sized;
}

/** Formats a size as the official filesystem server does: `5 B`, `4.00 KB`. */
export function formatSize(bytes: number): string {
  const power = Math.max(
    UNITS.findLastIndex((_unit, index) => bytes >= 1024 ** index),
    0,
  );
  return `${(bytes / 1024 ** power).toFixed(power === 0 ? 0 : 2)} ${UNITS[power]}`;
}

/**
 * Completes a path argument with the allowed directories and the entries of the folder typed so
 * far.
 */
export async function completePath(
  typed: string,
  { sandbox }: { sandbox: Sandbox },
): Promise<string[]> {
  const folder = typed.slice(0, Math.max(typed.lastIndexOf("/"), typed.lastIndexOf(sep)) + 1);
  const directories = sandbox.directories
    .map(({ path }) => (path.endsWith(sep) ? path : path + sep))
    .filter((path) => path !== typed);
  const entries = await sandbox
    .reading(folder, (path) => listEntries(sandbox, path))
    .catch((error: unknown) => {
      if (error instanceof ToolError) return [];
      throw error;
    });
  const paths = entries.map(({ name, kind }) => folder + name + (kind === "directory" ? sep : ""));
  return [...new Set([...directories, ...paths])];
}
