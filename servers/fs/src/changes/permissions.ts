// What the system would refuse, found out beforehand so that a dry run fails where a real one would.
import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { accessDenied } from "../sandbox/paths.ts";
import { systemError } from "../sandbox/system-errors.ts";
import type { Draft, Item } from "./draft.ts";

const STICKY = 0o1000;

export function requireReadable({ origin }: Item): void {
  if (origin) accessSync(origin, constants.R_OK);
}

export function requireWritable(path: string, item: Item): void {
  const mode = item.attributes?.mode ?? 0o200;
  // The system would let root, and any rename, pass over a file's mode.
  const isMarked = item.kind === "file" && (mode & 0o222) === 0;
  if (isMarked || (!item.origin && (mode & 0o200) === 0 && !isRoot())) {
    throw new ToolError("permission_denied", `EACCES: ${path} is marked read-only.`, {
      hint: "Ask the user to make it writable.",
    });
  }
  if (item.origin) accessSync(item.origin, constants.W_OK);
}

/** Returns the folder in which an entry may be made or taken away at `path`. */
export function requireOpenFolder(draft: Draft, path: string): Item {
  const [folder, item] = [draft.get(dirname(path)), draft.get(path)];
  if (!folder) {
    throw new ToolError("not_found", `ENOENT: Parent directory does not exist: ${dirname(path)}`, {
      hint: "Make it with create_directory first.",
    });
  }
  requireWritable(dirname(path), folder);
  const isSticky = ((folder.attributes?.mode ?? 0) & STICKY) !== 0;
  if (item && isSticky && !isOwn(item) && !isOwn(folder)) {
    throw new ToolError("permission_denied", `EPERM: ${path} belongs to another user.`, {
      hint: "Ask the user to change the permissions.",
    });
  }
  return folder;
}

export function requireItem(draft: Draft, path: string): Item {
  const item = draft.get(path);
  if (item) return item;
  throw systemError("ENOENT", `no such file or directory: ${path}`);
}

export function requireFile(draft: Draft, path: string): Extract<Item, { kind: "file" }> {
  const item = requireItem(draft, path);
  if (item.kind === "file") return item;
  if (item.kind !== "directory") throw notRegular(path);
  throw systemError("EISDIR", `${path} is a directory.`);
}

export function notRegular(path: string): ToolError {
  return new ToolError(
    "unsupported",
    `${path} is a named pipe (FIFO), a socket or a device, not a regular file.`,
    { hint: "Leave it out. get_file_info describes it." },
  );
}

export function occupied(path: string): ToolError {
  return new ToolError("already_exists", `Destination already exists: ${path}`, {
    hint: "Give the whole new path, with a name that is free.",
  });
}

export function coveredByRule(path: string): ToolError {
  return accessDenied(
    `a --deny rule or the server's state directory covers part of ${path}, there or at the destination`,
    "Name its entries instead.",
  );
}

export function isOwn({ attributes }: Item): boolean {
  return isRoot() || attributes?.uid === undefined || attributes.uid === process.getuid?.();
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}
