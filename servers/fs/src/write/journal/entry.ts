// Writes and reads the files of one journal entry: its record, its backups and its progress.
import { closeSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@org/mcp-shared";
import * as z from "zod";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Content, damagedBackupError, streamContent } from "./content.ts";
import { type ChangeRecord, CONTENT_FILE, RECORD_FILE, type Step, VERSION } from "./record.ts";

export const PROGRESS_FILE = "progress";
const PROGRESS_WIDTH = 64;
const PRIVATE_MODE = 0o600;

export interface Change {
  id: string;
  steps: Step[];
  contents: Content[];
  undoable: boolean;
  undoes?: string | undefined;
  caller?: string | undefined;
}

/**
 * The contents to back up. Those for an undo stay in the journal. Those that only a rollback needs
 * are dropped at the commit.
 */
export interface Backups {
  forUndo: Set<Content>;
  forRollback: Set<Content>;
}

const progressSchema = z.object({
  /** The index of the step that may be half done, or -1 before the first step. */
  step: z.int(),
  phase: z.enum(["begun", "in-place", "committed"]),
});

export type Progress = z.output<typeof progressSchema>;

export const NOT_STARTED: Progress = { step: -1, phase: "begun" };

/**
 * Stores a change before its first step. In the returned contents, those that were backed up point
 * at their backup.
 */
export async function writeEntry(
  folder: string,
  { steps, contents, undoable, undoes, caller }: Change,
  { forUndo, forRollback }: Backups,
  slices: TimeSlices,
): Promise<Content[]> {
  const offsets = new Map<Content, number>();
  let end = 0;
  let keptBytes = 0;
  writeFileSync(join(folder, PROGRESS_FILE), serializeProgress(NOT_STARTED), {
    mode: PRIVATE_MODE,
  });
  await writeDurably(join(folder, CONTENT_FILE), async (fd) => {
    for (const content of new Set([...forUndo, ...forRollback])) {
      await streamContent(content, slices, fd);
      offsets.set(content, end);
      end += content.size;
      if (forUndo.has(content)) keptBytes = end;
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
  // Other servers read the record, so it is written under another name and then renamed.
  const temporary = join(folder, `${RECORD_FILE}.tmp`);
  await writeDurably(temporary, async (fd) => writeFileSync(fd, JSON.stringify(record)));
  renameSync(temporary, join(folder, RECORD_FILE));
  const stored = storedContents(folder, record);
  return contents.map((each, index) => ({ ...each, parts: stored[index]?.parts ?? each.parts }));
}

export function toChange(id: string, folder: string, record: ChangeRecord): Change {
  return { ...record, id, contents: storedContents(folder, record) };
}

/**
 * Overwrites the progress file in place with text of a fixed width, which also works on a full
 * disk.
 */
export function writeProgress(folder: string, current: Progress): void {
  const flush = current.phase === "in-place";
  const fd = openSync(join(folder, PROGRESS_FILE), "r+");
  try {
    writeFileSync(fd, serializeProgress(current));
    if (flush) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function readProgress(folder: string): Progress {
  const json = tryParseJson(readFileSync(join(folder, PROGRESS_FILE), "utf8"));
  // A power cut may leave the file empty. No step is then known to have run, so none is rolled
  // back.
  return progressSchema.safeParse(json).data ?? NOT_STARTED;
}

export function getContent({ contents }: Pick<Change, "contents">, index: number): Content {
  const content = contents[index];
  if (!content) throw damagedBackupError();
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

function serializeProgress(current: Progress): string {
  return JSON.stringify(current).padEnd(PROGRESS_WIDTH);
}

async function writeDurably(path: string, write: (fd: number) => Promise<void>): Promise<void> {
  const fd = openSync(path, "wx", PRIVATE_MODE);
  try {
    await write(fd);
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}
