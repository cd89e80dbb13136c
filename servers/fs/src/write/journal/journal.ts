import { randomBytes } from "node:crypto";
import {
  type BigIntStats,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join, sep } from "node:path";
import { systemCodeOf } from "@org/mcp-shared";
import { type Change, PROGRESS_FILE, writeRecord } from "./entry.ts";
import { currentOwner, isAlive } from "./owner.ts";
import {
  CHANGE_ID,
  type ChangeRecord,
  CONTENT_FILE,
  RECORD_FILE,
  readRecord,
  VERSION,
} from "./record.ts";

export const JOURNAL_FOLDER = "journal";
export const MAX_CHANGE_BYTES: number = 256 * 1024 * 1024;
const MAX_BYTES = 1024 * 1024 * 1024;
const MAX_CHANGES = 1000;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
const REMOVED_SUFFIX = ".removed";

export interface Entry {
  id: string;
  folder: string;
}

export interface RunningEntry extends Entry {
  isOwn: boolean;
  /** Whether another server is still working on the change. */
  isBusy: boolean;
  lastActivityMs: number;
}

/**
 * The journal has one folder for each change: `running/ID.OWNER` while a server works on the
 * change, and `done/ID` afterwards. A folder changes state through one rename, so several servers
 * can share the journal without a lock.
 */
export class Journal {
  readonly root: string;
  readonly #running: string;
  readonly #done: string;
  readonly #sizes = new Map<string, number>();
  /** The changes that were made without the journal, until their records can be stored. */
  readonly #unjournaled = new Map<string, ChangeRecord>();

  constructor(stateDir: string) {
    this.root = join(stateDir, JOURNAL_FOLDER);
    this.#running = join(this.root, "running");
    this.#done = join(this.root, "done");
  }

  /** Makes an id that sorts after all earlier ids, even if the clock was set back. */
  newId(): string {
    const [latest] = this.finished();
    const time = Math.max(Date.now(), latest ? creationTime(latest.id) + 1 : 0);
    return `${time.toString(36).padStart(9, "0")}-${randomBytes(4).toString("hex")}`;
  }

  open(id: string): Entry {
    const folder = this.#ownFolder(id);
    for (const path of [this.#done, folder]) mkdirSync(path, { recursive: true, mode: 0o700 });
    chmodSync(this.root, 0o700);
    return { id, folder };
  }

  /** Lists the committed changes, newest first. */
  finished(): Entry[] {
    return [...new Set([...listNames(this.#done), ...this.#unjournaled.keys()])]
      .filter((name) => CHANGE_ID.test(name))
      .sort()
      .reverse()
      .map((id) => ({ id, folder: this.#done + sep + id }));
  }

  /** Reads the record of a committed change. */
  read({ id, folder }: Entry): ReturnType<typeof readRecord> {
    return this.#unjournaled.get(id) ?? readRecord(folder);
  }

  /** Lists the uncommitted changes, newest first. */
  unfinished(): RunningEntry[] {
    const names = listNames(this.#running).sort().reverse();
    return names.flatMap((name) => {
      const [id = "", owner] = name.split(".");
      if (!owner || !CHANGE_ID.test(id)) return [];
      const folder = join(this.#running, name);
      const stats = tryStat(join(folder, PROGRESS_FILE)) ?? tryStat(folder);
      const lastActivityMs = stats ? Number(stats.mtimeMs) : Date.now();
      const isOwn = owner === currentOwner();
      const isBusy = !isOwn && isAlive(owner, lastActivityMs);
      return [{ id, folder, isOwn, isBusy, lastActivityMs }];
    });
  }

  /** A value that changes whenever any server begins, takes over or ends a change. */
  activityStamp(): bigint | undefined {
    return tryStat(this.#running)?.mtimeNs;
  }

  /** Whether the record and the backups of a change are on the disk. */
  holds(id: string): boolean {
    return [join(this.#done, id), this.#ownFolder(id)].some((folder) =>
      [RECORD_FILE, CONTENT_FILE].every((name) => existsSync(join(folder, name))),
    );
  }

  /**
   * Notes a change that was made without the journal, so that an undo does not take the change
   * before it for the last one.
   */
  addUnjournaled({ id, steps, undoes, caller }: Change): void {
    if (undoes) return;
    const noBackups = { undoable: false, contents: [], keptBytes: 0 };
    this.#unjournaled.set(id, { version: VERSION, steps, caller, ...noBackups });
    this.storeUnjournaled();
  }

  /** Stores the records of such changes, if the journal can be written by now. */
  storeUnjournaled(): void {
    try {
      for (const [id, record] of this.#unjournaled) {
        mkdirSync(join(this.#done, id), { recursive: true, mode: 0o700 });
        writeRecord(join(this.#done, id), record);
        this.#unjournaled.delete(id);
      }
    } catch {
      // The records stay in memory for the next attempt.
    }
  }

  /** Takes over an abandoned entry. Returns `undefined` if another server took it first. */
  claim({ id, folder }: Entry): Entry | undefined {
    const ownFolder = this.#ownFolder(id);
    return tryRename(folder, ownFolder) ? { id, folder: ownFolder } : undefined;
  }

  /** Moves a committed entry to `done`, without the backups that only a rollback needed. */
  keep({ id, folder }: Entry): void {
    const record = readRecord(folder);
    if (typeof record === "object") truncateSync(join(folder, CONTENT_FILE), record.keptBytes);
    renameSync(folder, join(this.#done, id));
    this.#prune();
  }

  /**
   * Removes an entry. The record is removed first, so that a half-removed entry never looks
   * complete.
   */
  drop({ folder }: Pick<Entry, "folder">): void {
    rmSync(join(folder, RECORD_FILE), { force: true });
    rmSync(folder, { recursive: true, force: true });
  }

  /** The entry is renamed first, because a half-removed entry would look like a damaged one. */
  dropFinished(id: string): void {
    const folder = join(this.#done, id + REMOVED_SUFFIX);
    if (tryRename(join(this.#done, id), folder)) this.drop({ folder });
    this.#sizes.delete(id);
    this.#unjournaled.delete(id);
  }

  expire(): void {
    for (const name of listNames(this.#done)) {
      const folder = this.#done + sep + name;
      if (name.endsWith(REMOVED_SUFFIX)) this.drop({ folder });
      else if (CHANGE_ID.test(name) && Date.now() - creationTime(name) > MAX_AGE_MS) {
        this.#evict({ id: name, folder });
      }
    }
  }

  #prune(): void {
    let bytes = 0;
    for (const [index, entry] of this.finished().entries()) {
      bytes += this.#entrySize(entry);
      if (index >= MAX_CHANGES || (index > 0 && bytes > MAX_BYTES)) this.#evict(entry);
    }
  }

  #evict({ id, folder }: Entry): void {
    if (readRecord(folder) !== "foreign") this.dropFinished(id);
  }

  #entrySize({ id, folder }: Entry): number {
    const fileSize = (name: string): number => Number(tryStat(join(folder, name))?.size ?? 0);
    const size = this.#sizes.get(id) ?? fileSize(CONTENT_FILE) + fileSize(RECORD_FILE);
    this.#sizes.set(id, size);
    return size;
  }

  #ownFolder(id: string): string {
    return join(this.#running, `${id}.${currentOwner()}`);
  }
}

export function creationTime(id: string): number {
  return Number.parseInt(id, 36);
}

function tryStat(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Returns false if another server has renamed or removed `from` first. */
function tryRename(from: string, to: string): boolean {
  try {
    renameSync(from, to);
    return true;
  } catch (error) {
    if (systemCodeOf(error) === "ENOENT") return false;
    throw error;
  }
}

/**
 * An unreadable journal counts as empty here. The error is reported when a change has to be
 * written.
 */
export function listNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
