import { readdirSync } from "node:fs";
import { sep } from "node:path";
import type { Sandbox } from "../sandbox/sandbox.ts";

/** Folders that tools fill, and that would drown the user's own files in an overview or an index. */
export const CLUTTER: string[] = [".git", ".hg", ".svn", ".venv", "__pycache__", "node_modules"];

export interface Entry {
  name: string;
  path: string;
  /** From where the walk began, with `/` between names. */
  relative: string;
  /** 1 for an entry of the folder where the walk began. */
  depth: number;
  /** A link is `other` wherever it leads, so no walk ever follows one. */
  kind: "directory" | "file" | "other";
}

/**
 * The entries of a folder that may be seen. Every listing goes through here. It is synchronous, as
 * a trip through the thread pool costs more than reading most folders.
 */
export function entriesOf(sandbox: Sandbox, folder: string | Entry): Entry[] {
  const { path, relative, depth } =
    typeof folder === "string" ? { path: folder, relative: "", depth: 0 } : folder;
  const prefix = path.endsWith(sep) ? path : path + sep;
  return readdirSync(path, { withFileTypes: true })
    .map(
      (found): Entry => ({
        name: found.name,
        path: prefix + found.name,
        relative: relative ? `${relative}/${found.name}` : found.name,
        depth: depth + 1,
        kind: found.isDirectory() ? "directory" : found.isFile() ? "file" : "other",
      }),
    )
    .filter((entry) => !sandbox.hides(entry.path));
}

/** A name for a listing. One with a line break is quoted, so that it cannot pose as two entries. */
export function printable(name: string): string {
  return /[\r\n]/.test(name) ? JSON.stringify(name) : name;
}

/** Such as `[DIR] src`, with the name padded to `width`. */
export function labelOf({ kind, name }: Entry, width = 0): string {
  return `${kind === "directory" ? "[DIR]" : "[FILE]"} ${printable(name).padEnd(width)}`;
}
