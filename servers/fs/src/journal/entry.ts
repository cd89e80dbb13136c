import { closeSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@org/mcp-shared";
import * as z from "zod";
import type { TimeSlices } from "../scheduling/time-slices.ts";
import { type Content, damaged, pour } from "./content.ts";
import { type ChangeRecord, CONTENT_FILE, RECORD_FILE, type Step, VERSION } from "./record.ts";

export const PROGRESS_FILE = "progress";
const PROGRESS_WIDTH = 64;
const PRIVATE = 0o600;

export interface Change {
  id: string;
  steps: Step[];
  contents: Content[];
  undoable: boolean;
  undoes?: string | undefined;
  caller?: string | undefined;
}

/** The contents to copy: those that an undo needs, and those that only a rollback does. */
export interface Copies {
  lasting: Set<Content>;
  passing: Set<Content>;
}

const progress = z.object({
  /** The step that may be half done, or -1 before the first. */
  step: z.int(),
  phase: z.enum(["begun", "in-place", "committed"]),
});

export type Progress = z.output<typeof progress>;

export const NOT_BEGUN: Progress = { step: -1, phase: "begun" };

/** Stores a change before its first step, and points the copied contents at their copies. */
export async function writeEntry(
  folder: string,
  { steps, contents, undoable, undoes, caller }: Change,
  { lasting, passing }: Copies,
  slices: TimeSlices,
): Promise<Content[]> {
  const offsets = new Map<Content, number>();
  let [end, keptBytes] = [0, 0];
  writeFileSync(join(folder, PROGRESS_FILE), spell(NOT_BEGUN), {
    mode: PRIVATE,
  });
  await writeDurably(join(folder, CONTENT_FILE), async (fd) => {
    for (const content of new Set([...lasting, ...passing])) {
      await pour(content, slices, fd);
      offsets.set(content, end);
      end += content.size;
      if (lasting.has(content)) keptBytes = end;
    }
  });
  const record: ChangeRecord = {
    version: VERSION,
    undoable,
    undoes,
    caller,
    steps,
    contents: contents.map((each) => ({
      size: each.size,
      sha256: each.sha256,
      offset: offsets.get(each),
    })),
    keptBytes,
  };
  // Other servers read the record, so it appears whole.
  const unfinished = join(folder, `${RECORD_FILE}.tmp`);
  await writeDurably(unfinished, async (fd) => writeFileSync(fd, JSON.stringify(record)));
  renameSync(unfinished, join(folder, RECORD_FILE));
  const stored = storedContents(folder, record);
  return contents.map((each, index) => ({ ...each, parts: stored[index]?.parts ?? each.parts }));
}

export function changeOf(id: string, folder: string, record: ChangeRecord): Change {
  return { ...record, id, contents: storedContents(folder, record) };
}

/** Overwrites bytes that are there already, which works on a full disk too. */
export function writeProgress(folder: string, reached: Progress): void {
  const flush = reached.phase === "in-place";
  const fd = openSync(join(folder, PROGRESS_FILE), "r+");
  try {
    writeFileSync(fd, spell(reached));
    if (flush) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function readProgress(folder: string): Progress {
  const json = tryParseJson(readFileSync(join(folder, PROGRESS_FILE), "utf8"));
  // A power cut may leave it empty, and then no step is known to be ours to take back.
  return progress.safeParse(json).data ?? NOT_BEGUN;
}

export function contentIn({ contents }: Pick<Change, "contents">, index: number): Content {
  const content = contents[index];
  if (!content) throw damaged();
  return content;
}

function storedContents(folder: string, record: ChangeRecord): Content[] {
  const path = join(folder, CONTENT_FILE);
  return record.contents.map(({ size, sha256, offset }) => ({
    size,
    sha256,
    parts: offset === undefined ? undefined : [{ path, offset, size }],
  }));
}

function spell(reached: Progress): string {
  return JSON.stringify(reached).padEnd(PROGRESS_WIDTH);
}

async function writeDurably(path: string, write: (fd: number) => Promise<void>): Promise<void> {
  const fd = openSync(path, "wx", PRIVATE);
  try {
    await write(fd);
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}
