import { readFileSync } from "node:fs";
import { join } from "node:path";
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

/** Without attributes, an entry gets the system's defaults. */
export type Attributes = z.output<typeof attributes>;

/** `name` is from the top of the tree, which is "". */
const node = z.object({ name: z.string(), attributes: attributes.optional() });

/** A file, link or folder as a flat list, with each folder before what it holds. */
const tree = z.array(
  z.discriminatedUnion("kind", [
    node.extend({ kind: z.literal("directory") }),
    node.extend({ kind: z.literal("link"), target: z.string() }),
    // `twin` is another name of the same file, relative to the top of the tree.
    node.extend({ kind: z.literal("file"), content: z.int(), twin: z.string().optional() }),
  ]),
);

export type Tree = z.output<typeof tree>;

/** Paths are real, and hold for the moment of their step. Contents are indexes into `contents`. */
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
  /** Who made it, if they were authenticated. */
  caller: z.string().optional(),
  steps: z.array(step),
  /** `offset` is where the bytes lie in the content file, if they do. */
  contents: z.array(
    z.object({ size: z.int(), sha256: z.string().optional(), offset: z.int().optional() }),
  ),
  /** How much of the content file an undo needs. The rest serves only a rollback. */
  keptBytes: z.int(),
});

export type ChangeRecord = z.output<typeof record>;

/** `foreign` is another version's, and is left alone. `unreadable` is missing or damaged. */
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

export function pathsOf(steps: Step[]): string[] {
  return steps.flatMap((each) => (each.op === "move" ? [each.path, each.to] : [each.path]));
}

/** The paths of the steps, and all that they make or remove below those. */
export function reachOf(steps: Step[]): string[] {
  return steps.flatMap((each) =>
    "tree" in each ? each.tree.map(({ name }) => join(each.path, name)) : pathsOf([each]),
  );
}
