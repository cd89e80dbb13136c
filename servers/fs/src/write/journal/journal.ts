import { randomBytes } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { join, sep } from "node:path";
import { systemCodeOf } from "@org/mcp-shared";
import { PROGRESS_FILE } from "./entry.ts";
import { currentOwner, isAlive } from "./owner.ts";
import { CHANGE_ID, CONTENT_FILE, RECORD_FILE, readRecord } from "./record.ts";

export const JOURNAL_FOLDER = "journal";
export const MAX_CHANGE_BYTES: number = 256 * 1024 * 1024;
const MAX_BYTES = 1024 * 1024 * 1024;
const MAX_CHANGES = 1000;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;

export interface Entry {
  id: string;
  folder: string;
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
    return listNames(this.#done)
      .filter((name) => CHANGE_ID.test(name))
      .sort()
      .reverse()
      .map((id) => ({ id, folder: this.#done + sep + id }));
  }

  /**
   * Lists the uncommitted changes. `isBusy` means that another server is still working on the
   * change.
   */
  unfinished(): Array<Entry & { isBusy: boolean }> {
    const names = listNames(this.#running).sort().reverse();
    return names.flatMap((name) => {
      const [id = "", owner] = name.split(".");
      const folder = join(this.#running, name);
      const lastActivity = tryStat(join(folder, PROGRESS_FILE)) ?? tryStat(folder);
      if (!owner || !lastActivity || !CHANGE_ID.test(id)) return [];
      return [
        { id, folder, isBusy: owner !== currentOwner() && isAlive(owner, lastActivity.mtimeMs) },
      ];
    });
  }

  /** Takes over an abandoned entry. Returns `undefined` if another server took it first. */
  claim({ id, folder }: Entry): Entry | undefined {
    try {
      renameSync(folder, this.#ownFolder(id));
      return { id, folder: this.#ownFolder(id) };
    } catch (error) {
      if (systemCodeOf(error) === "ENOENT") return undefined;
      throw error;
    }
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

  dropFinished(id: string): void {
    this.drop({ folder: join(this.#done, id) });
    this.#sizes.delete(id);
  }

  expire(): void {
    for (const entry of this.finished()) {
      if (Date.now() - creationTime(entry.id) > MAX_AGE_MS) this.#evict(entry);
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
    const fileSize = (name: string): number => tryStat(join(folder, name))?.size ?? 0;
    const size = this.#sizes.get(id) ?? fileSize(CONTENT_FILE) + fileSize(RECORD_FILE);
    this.#sizes.set(id, size);
    return size;
  }

  #ownFolder(id: string): string {
    return join(this.#running, `${id}.${currentOwner()}`);
  }
}

function creationTime(id: string): number {
  return Number.parseInt(id, 36);
}

function tryStat(path: string): { size: number; mtimeMs: number } | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

/**
 * An unreadable journal counts as empty here. The error is reported when a change has to be
 * written.
 */
function listNames(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
