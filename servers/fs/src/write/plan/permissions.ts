// Predicts what the operating system would refuse, so that a dry run fails wherever a real run
// would.
import { accessSync, constants } from "node:fs";
import { dirname } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { accessDenied } from "../../sandbox/paths.ts";
import { systemError } from "../../sandbox/system-errors.ts";
import type { Overlay, OverlayNode } from "./overlay.ts";

const STICKY = 0o1000;

export function requireReadable({ origin }: OverlayNode): void {
  if (origin) accessSync(origin, constants.R_OK);
}

export function requireWritable(path: string, node: OverlayNode): void {
  const mode = node.attributes?.mode ?? 0o200;
  // The system lets root, and any rename, ignore a file's mode, so the mode is checked here.
  const isReadOnlyFile = node.kind === "file" && (mode & 0o222) === 0;
  if (isReadOnlyFile || (!node.origin && (mode & 0o200) === 0 && !isRoot())) {
    throw new ToolError("permission_denied", `EACCES: ${path} is marked read-only.`, {
      hint: "Ask the user to make it writable.",
    });
  }
  if (node.origin) accessSync(node.origin, constants.W_OK);
}

/** Checks that an entry may be created or removed at `path`, and returns the parent folder. */
export function requireWritableParent(overlay: Overlay, path: string): OverlayNode {
  const folder = overlay.get(dirname(path));
  const node = overlay.get(path);
  if (!folder) {
    throw new ToolError("not_found", `ENOENT: Parent directory does not exist: ${dirname(path)}`, {
      hint: "Make it with create_directory first.",
    });
  }
  requireWritable(dirname(path), folder);
  const isSticky = ((folder.attributes?.mode ?? 0) & STICKY) !== 0;
  if (node && isSticky && !isOwnedByUser(node) && !isOwnedByUser(folder)) {
    throw new ToolError("permission_denied", `EPERM: ${path} belongs to another user.`, {
      hint: "Ask the user to change the permissions.",
    });
  }
  return folder;
}

export function requireNode(overlay: Overlay, path: string): OverlayNode {
  const node = overlay.get(path);
  if (node) return node;
  throw systemError("ENOENT", `no such file or directory: ${path}`);
}

export function requireFile(
  overlay: Overlay,
  path: string,
): Extract<OverlayNode, { kind: "file" }> {
  const node = requireNode(overlay, path);
  if (node.kind === "file") return node;
  if (node.kind !== "directory") throw specialFileError(path);
  throw systemError("EISDIR", `${path} is a directory.`);
}

export function specialFileError(path: string): ToolError {
  return new ToolError(
    "unsupported",
    `${path} is a named pipe (FIFO), a socket or a device, not a regular file.`,
    { hint: "Leave it out. get_file_info describes it." },
  );
}

export function alreadyExistsError(path: string): ToolError {
  return new ToolError("already_exists", `Destination already exists: ${path}`, {
    hint: "Give the whole new path, with a name that is free.",
  });
}

export function deniedEntryError(path: string): ToolError {
  return accessDenied(
    `a --deny rule or the server's state directory covers part of ${path}, there or at the destination`,
    "Name its entries instead.",
  );
}

export function isOwnedByUser({ attributes }: OverlayNode): boolean {
  return isRoot() || attributes?.uid === undefined || attributes.uid === process.getuid?.();
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}
