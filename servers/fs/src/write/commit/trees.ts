// Creates, renames and erases whole files, links and folders on the disk.
import {
  chmodSync,
  closeSync,
  fsyncSync,
  lchownSync,
  linkSync,
  lstatSync,
  lutimesSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmdirSync,
  symlinkSync,
  unlinkSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { systemCodeOf } from "@org/mcp-shared";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { fileContent, streamContent } from "../journal/content.ts";
import { type Change, getContent } from "../journal/entry.ts";
import type { Attributes, Step, Tree } from "../journal/record.ts";
import { alreadyExistsError } from "../plan/permissions.ts";

/**
 * Only a change up to this many steps flushes its new files. An fsync for each file of a folder or
 * of a long batch would take minutes.
 */
const MAX_FLUSHED_STEPS = 100;

/**
 * Creates the tree of a `create` step at `root`, which is a temporary name beside the final path.
 */
export async function createTree(
  root: string,
  { tree, copyOf }: Extract<Step, { op: "create" }>,
  change: Change,
  slices: TimeSlices,
): Promise<void> {
  const hardLinked = new Set<Tree[number]>();
  for (const node of tree) {
    if (slices.isExpired) await slices.next();
    const path = join(root, node.name);
    // An entry whose mode is set later stays private until then.
    if (node.kind === "directory") mkdirSync(path, node.attributes ? 0o700 : 0o777);
    else if (node.kind === "link") symlinkSync(node.target, path);
    else if (node.twin !== undefined && tryLink(resolve(root, node.twin), path)) {
      hardLinked.add(node);
    } else {
      const expected = getContent(change, node.content);
      // A copy reads its source now, because earlier steps may have moved or rewritten the file
      // that the plan saw.
      const source = copyOf && join(copyOf, node.name);
      const content = source ? fileContent(source, lstatSync(source, { bigint: true })) : expected;
      const fd = openSync(path, "wx", node.attributes ? 0o600 : 0o666);
      try {
        await streamContent({ ...content, sha256: expected.sha256 }, slices, fd);
        if (tree.length === 1 && change.steps.length <= MAX_FLUSHED_STEPS) fsyncSync(fd);
      } finally {
        closeSync(fd);
      }
    }
  }
  for (const node of tree.toReversed()) {
    if (node.attributes && !hardLinked.has(node)) {
      setAttributes(join(root, node.name), node.kind, node.attributes);
    }
  }
}

export function renameWithoutOverwriting(from: string, to: string): void {
  if (exists(to)) throw alreadyExistsError(to);
  if (!lstatSync(from).isFile() || !tryLink(from, to)) {
    renameSync(from, to);
    return;
  }
  try {
    unlinkSync(from);
  } catch (error) {
    unlinkSync(to);
    throw error;
  }
}

/**
 * Removes everything at and below `path`, including read-only folders. A missing path is no error.
 */
export function erase(path: string): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return;
  if (stats.isDirectory()) {
    if ((stats.mode & 0o700) !== 0o700 && stats.uid === process.getuid?.()) chmodSync(path, 0o700);
    for (const name of readdirSync(path)) erase(join(path, name));
    rmdirSync(path);
  } else unlinkSync(path);
}

export function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

export function isSameFile(one: string, other: string): boolean {
  const a = lstatSync(one, { bigint: true, throwIfNoEntry: false });
  const b = lstatSync(other, { bigint: true, throwIfNoEntry: false });
  return a?.isFile() === true && a.ino === b?.ino && a.dev === b.dev;
}

/**
 * Tries to make a hard link. Unlike a rename, a link fails if another program has just taken the
 * name.
 */
function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST") throw alreadyExistsError(to);
    // Not every file system has hard links.
    return false;
  }
}

function setAttributes(
  path: string,
  kind: Tree[number]["kind"],
  { mode, uid, gid, modifiedMs }: Attributes,
): void {
  if (modifiedMs !== undefined) lutimesSync(path, new Date(), modifiedMs / 1000);
  const hasOwner = uid === undefined || gid === undefined || tryChown(path, uid, gid);
  // The setuid and setgid bits are dropped if the owner could not be restored.
  if (kind !== "link") chmodSync(path, hasOwner ? mode : mode & 0o1777);
}

/**
 * Only root may change a file's owner. For other users, restoring the file matters more than its
 * owner, so a refusal is no error.
 */
function tryChown(path: string, uid: number, gid: number): boolean {
  try {
    lchownSync(path, uid, gid);
    return true;
  } catch (error) {
    if (["EPERM", "EINVAL", "ENOTSUP"].includes(systemCodeOf(error) ?? "")) return false;
    throw error;
  }
}
