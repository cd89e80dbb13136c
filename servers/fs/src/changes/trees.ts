// Whole files, links and folders on the disk: making, renaming and erasing them.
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
import { contentAt, pour } from "../journal/content.ts";
import { type Change, contentIn } from "../journal/entry.ts";
import type { Attributes, Step, Tree } from "../journal/record.ts";
import type { TimeSlices } from "../scheduling/time-slices.ts";
import { occupied } from "./permissions.ts";

/** Waiting for the disk after each new file of a folder, or of a long batch, would take minutes. */
const MAX_FLUSHED_STEPS = 100;

/** Makes the tree of a `create` step at `top`, a free name beside its final one. */
export async function build(
  top: string,
  { tree, copyOf }: Extract<Step, { op: "create" }>,
  change: Change,
  slices: TimeSlices,
): Promise<void> {
  const shared = new Set<Tree[number]>();
  for (const node of tree) {
    if (slices.isUsedUp) await slices.next();
    const path = join(top, node.name);
    // What gets its own mode later stays private until then.
    if (node.kind === "directory") mkdirSync(path, node.attributes ? 0o700 : 0o777);
    else if (node.kind === "link") symlinkSync(node.target, path);
    else if (node.twin !== undefined && tryLink(resolve(top, node.twin), path)) shared.add(node);
    else {
      const expected = contentIn(change, node.content);
      // Earlier steps may have moved or rewritten the file that the plan saw.
      const source = copyOf && join(copyOf, node.name);
      const content = source ? contentAt(source, lstatSync(source, { bigint: true })) : expected;
      const fd = openSync(path, "wx", node.attributes ? 0o600 : 0o666);
      try {
        await pour({ ...content, sha256: expected.sha256 }, slices, fd);
        if (tree.length === 1 && change.steps.length <= MAX_FLUSHED_STEPS) fsyncSync(fd);
      } finally {
        closeSync(fd);
      }
    }
  }
  for (const node of tree.toReversed()) {
    if (node.attributes && !shared.has(node)) {
      setAttributes(join(top, node.name), node.kind, node.attributes);
    }
  }
}

export function renameWithoutOverwriting(from: string, to: string): void {
  if (exists(to)) throw occupied(to);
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

/** Removes all at `path`, if anything, read-only folders included. */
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
  const [a, b] = [one, other].map((path) =>
    lstatSync(path, { bigint: true, throwIfNoEntry: false }),
  );
  return a?.isFile() === true && a.ino === b?.ino && a.dev === b.dev;
}

/** Unlike a rename, a link fails if another program has just taken the name. */
function tryLink(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch (error) {
    if (systemCodeOf(error) === "EEXIST") throw occupied(to);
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
  const hasOwner = uid === undefined || gid === undefined || tryOwner(path, uid, gid);
  // Setuid and setgid must not pass to another owner.
  if (kind !== "link") chmodSync(path, hasOwner ? mode : mode & 0o1777);
}

/** Only root may give a file away. For others, getting the file back matters more. */
function tryOwner(path: string, uid: number, gid: number): boolean {
  try {
    lchownSync(path, uid, gid);
    return true;
  } catch (error) {
    if (["EPERM", "EINVAL", "ENOTSUP"].includes(systemCodeOf(error) ?? "")) return false;
    throw error;
  }
}
