// Writes and reads the files of one journal entry: its record, its backups and its progress.
import {
  closeSync,
  existsSync,
  fsyncSync,
  futimesSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@org/mcp-shared";
import * as z from "zod";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Content, damagedBackupError, streamContent } from "./content.ts";
import { startHeartbeat } from "./owner.ts";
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
 * The files of a running change. They stay open until the change ends, so that it can be finished
 * or rolled back even if the state directory is deleted.
 */
export class EntryFiles {
  readonly #folder: string;
  readonly #progressFd: number;
  readonly #contentFd: number;
  readonly #stopHeartbeat: () => void;
  #isClosed = false;

  constructor(folder: string, mode: "create" | "reopen") {
    const flags = mode === "create" ? "wx+" : "r+";
    this.#folder = folder;
    this.#progressFd = openSync(join(folder, PROGRESS_FILE), flags, PRIVATE_MODE);
    try {
      this.#contentFd = openSync(join(folder, CONTENT_FILE), flags, PRIVATE_MODE);
    } catch (error) {
      closeSync(this.#progressFd);
      throw error;
    }
    const touch = (now: Date): void => futimesSync(this.#progressFd, now, now);
    this.#stopHeartbeat = startHeartbeat(touch);
  }

  /**
   * Stores a change before its first step. In the returned contents, those that were backed up
   * point at their backup.
   */
  async writeChange(
    { steps, contents, undoable, undoes, caller }: Change,
    { forUndo, forRollback }: Backups,
    slices: TimeSlices,
  ): Promise<Content[]> {
    const offsets = new Map<Content, number>();
    let end = 0;
    let keptBytes = 0;
    this.writeProgress(NOT_STARTED);
    for (const content of new Set([...forUndo, ...forRollback])) {
      await streamContent(content, slices, this.#contentFd);
      offsets.set(content, end);
      end += content.size;
      if (forUndo.has(content)) keptBytes = end;
    }
    fsyncSync(this.#contentFd);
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
    writeRecord(this.#folder, record);
    const stored = this.storedContents(record);
    return contents.map((each, index) => ({ ...each, parts: stored[index]?.parts ?? each.parts }));
  }

  storedContents(record: ChangeRecord): Content[] {
    return storedContents(this.#folder, record, this.#contentFd);
  }

  /** Overwrites the progress with text of a fixed width, which also works on a full disk. */
  writeProgress(progress: Progress): void {
    writeSync(this.#progressFd, JSON.stringify(progress).padEnd(PROGRESS_WIDTH), 0);
    if (progress.phase === "in-place") fsyncSync(this.#progressFd);
  }

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#stopHeartbeat();
    closeSync(this.#progressFd);
    closeSync(this.#contentFd);
  }
}

/** Other servers read the record, so it is written under another name and then renamed. */
export function writeRecord(folder: string, record: ChangeRecord): void {
  const temporary = join(folder, `${RECORD_FILE}.tmp`);
  const fd = openSync(temporary, "w", PRIVATE_MODE);
  try {
    writeFileSync(fd, JSON.stringify(record));
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
  renameSync(temporary, join(folder, RECORD_FILE));
}

export function toChange(id: string, folder: string, record: ChangeRecord): Change {
  return { ...record, id, contents: storedContents(folder, record) };
}

/** Whether a running entry has begun its first step and is not yet committed. */
export function isPartlyApplied(folder: string): boolean {
  if (!existsSync(join(folder, PROGRESS_FILE))) return false;
  const { step, phase } = readProgress(folder);
  return step >= 0 && phase !== "committed";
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

function storedContents(folder: string, record: ChangeRecord, fd?: number): Content[] {
  const path = join(folder, CONTENT_FILE);
  return record.contents.map(({ size, sha256, offset }) => ({
    size,
    sha256,
    parts: offset === undefined ? undefined : [{ path, offset, size, fd }],
  }));
}
