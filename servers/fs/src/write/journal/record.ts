// The stored format of a change. Released journals must stay readable, so no field here may be
// renamed.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemCodeOf, tryParseJson } from "@org/mcp-shared";
import * as z from "zod";

export const VERSION = 1;
export const RECORD_FILE = "change.json";
export const CONTENT_FILE = "content";

const attributes = z.object({
  mode: z.int(),
  uid: z.int().optional(),
  gid: z.int().optional(),
  modifiedMs: z.number().optional(),
});

/** An entry without attributes gets the system's defaults. */
export type Attributes = z.output<typeof attributes>;

/** `name` is relative to the root of the tree. The root's own name is "". */
const node = z.object({ name: z.string(), attributes: attributes.optional() });

/** A file, link or folder as a flat list, in which each folder comes before its entries. */
const tree = z.array(
  z.discriminatedUnion("kind", [
    node.extend({ kind: z.literal("directory") }),
    node.extend({ kind: z.literal("link"), target: z.string() }),
    // `twin` is another hard link to the same file, relative to the root of the tree.
    node.extend({ kind: z.literal("file"), content: z.int(), twin: z.string().optional() }),
  ]),
);

export type Tree = z.output<typeof tree>;

/**
 * A step's paths are real paths at the moment of that step. Its contents are indexes into
 * `contents`.
 */
const step = z.discriminatedUnion("op", [
  z.object({ op: z.literal("create"), path: z.string(), tree, copyOf: z.string().optional() }),
  z.object({ op: z.literal("remove"), path: z.string(), tree }),
  z.object({ op: z.literal("replace"), path: z.string(), before: z.int(), after: z.int() }),
  z.object({ op: z.literal("move"), path: z.string(), to: z.string() }),
]);

export type Step = z.output<typeof step>;

export const CHANGE_ID: RegExp = /^[0-9a-z]{9}-[0-9a-f]{8}$/;

const record = z.object({
  version: z.literal(VERSION),
  undoable: z.boolean(),
  undoes: z.string().regex(CHANGE_ID).optional(),
  /** The caller who made the change, if the caller was authenticated. */
  caller: z.string().optional(),
  steps: z.array(step),
  /**
   * `offset` is the position of the bytes in the content file. It is absent if they were not backed
   * up.
   */
  contents: z.array(
    z.object({ size: z.int(), sha256: z.string().optional(), offset: z.int().optional() }),
  ),
  /**
   * The length of the part of the content file that an undo needs. The rest is only for a rollback.
   */
  keptBytes: z.int(),
});

export type ChangeRecord = z.output<typeof record>;

/**
 * Returns `foreign` for a record of another format version, which must be left alone, and
 * `unreadable` for a missing or damaged record.
 */
export function readRecord(folder: string): ChangeRecord | "foreign" | "unreadable" {
  try {
    const json = tryParseJson(readFileSync(join(folder, RECORD_FILE), "utf8"));
    const head = z.object({ version: z.number() }).safeParse(json);
    if (head.success && head.data.version !== VERSION) return "foreign";
    return record.safeParse(json).data ?? "unreadable";
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "")) return "unreadable";
    throw error;
  }
}

export function stepPaths(steps: Step[]): string[] {
  return steps.flatMap((each) => (each.op === "move" ? [each.path, each.to] : [each.path]));
}

/** The paths of the steps, and every path that the steps create or remove below them. */
export function affectedPaths(steps: Step[]): string[] {
  return steps.flatMap((each) =>
    "tree" in each ? each.tree.map(({ name }) => join(each.path, name)) : stepPaths([each]),
  );
}

/** The paths that the steps change, and those that they copy. */
export function usedPaths(steps: Step[]): string[] {
  const sources = steps.flatMap((each) => (each.op === "create" && each.copyOf) || []);
  return [...stepPaths(steps), ...sources];
}

/** Whether a path of one list is, or lies below, a path of the other. */
export function pathsOverlap(ours: string[], theirs: string[]): boolean {
  return anyWithin(ours, new Set(theirs)) || anyWithin(theirs, new Set(ours));
}

function anyWithin(paths: string[], folders: Set<string>): boolean {
  const isWithin = (path: string): boolean =>
    folders.has(path) || (dirname(path) !== path && isWithin(dirname(path)));
  return folders.size > 0 && paths.some(isWithin);
}
