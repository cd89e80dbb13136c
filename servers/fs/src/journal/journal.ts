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
import { isAlive, thisOwner } from "./owner.ts";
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
 * The folders of changes: `running/ID.OWNER` while a server works on one, and `done/ID` after.
 * Each passes from state to state by one rename, so servers share the journal without a lock.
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

  /** Ids sort by time, even after the clock was set back. */
  newId(): string {
    const [latest] = this.finished();
    const time = Math.max(Date.now(), latest ? timeOf(latest.id) + 1 : 0);
    return `${time.toString(36).padStart(9, "0")}-${randomBytes(4).toString("hex")}`;
  }

  open(id: string): Entry {
    const folder = this.#ownFolder(id);
    for (const path of [this.#done, folder]) mkdirSync(path, { recursive: true, mode: 0o700 });
    chmodSync(this.root, 0o700);
    return { id, folder };
  }

  /** Newest first. */
  finished(): Entry[] {
    return namesIn(this.#done)
      .filter((name) => CHANGE_ID.test(name))
      .sort()
      .reverse()
      .map((id) => ({ id, folder: this.#done + sep + id }));
  }

  /** `isBusy` means that another server is still at work on it. */
  unfinished(): Array<Entry & { isBusy: boolean }> {
    const names = namesIn(this.#running).sort().reverse();
    return names.flatMap((name) => {
      const [id = "", owner] = name.split(".");
      const folder = join(this.#running, name);
      const sign = statIfAny(join(folder, PROGRESS_FILE)) ?? statIfAny(folder);
      if (!owner || !sign || !CHANGE_ID.test(id)) return [];
      return [{ id, folder, isBusy: owner !== thisOwner() && isAlive(owner, sign.mtimeMs) }];
    });
  }

  /** Takes over an abandoned entry, unless another server was quicker. */
  claim({ id, folder }: Entry): Entry | undefined {
    try {
      renameSync(folder, this.#ownFolder(id));
      return { id, folder: this.#ownFolder(id) };
    } catch (error) {
      if (systemCodeOf(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  keep({ id, folder }: Entry): void {
    const record = readRecord(folder);
    if (typeof record === "object") truncateSync(join(folder, CONTENT_FILE), record.keptBytes);
    renameSync(folder, join(this.#done, id));
    this.#prune();
  }

  /** The record goes first, so that a half-removed entry is never taken for a whole one. */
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
      if (Date.now() - timeOf(entry.id) > MAX_AGE_MS) this.#evict(entry);
    }
  }

  #prune(): void {
    let bytes = 0;
    for (const [index, entry] of this.finished().entries()) {
      bytes += this.#sizeOf(entry);
      if (index >= MAX_CHANGES || (index > 0 && bytes > MAX_BYTES)) this.#evict(entry);
    }
  }

  #evict({ id, folder }: Entry): void {
    if (readRecord(folder) !== "foreign") this.dropFinished(id);
  }

  #sizeOf({ id, folder }: Entry): number {
    const sizeOf = (name: string): number => statIfAny(join(folder, name))?.size ?? 0;
    const size = this.#sizes.get(id) ?? sizeOf(CONTENT_FILE) + sizeOf(RECORD_FILE);
    this.#sizes.set(id, size);
    return size;
  }

  #ownFolder(id: string): string {
    return join(this.#running, `${id}.${thisOwner()}`);
  }
}

function timeOf(id: string): number {
  return Number.parseInt(id, 36);
}

function statIfAny(path: string): { size: number; mtimeMs: number } | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

/** A journal that cannot be read shows as such when a change has to be written to it. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
