import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tryParseJson } from "@org/mcp-shared";
import * as z from "zod";
import { listNames } from "./journal.ts";
import { currentOwner, hasStalled, isAlive, startHeartbeat } from "./owner.ts";
import { pathsOverlap } from "./record.ts";

const storedPaths = z.array(z.string());

/**
 * A call's place in the queue of calls that wait for the same paths, on any server that shares the
 * journal. Without the queue, a stream of small changes could delay a large one for ever. The queue
 * decides only the order, and `ConflictDetector` keeps changes apart, so a lost ticket does no harm.
 */
export class Ticket {
  readonly #folder: string;
  readonly #paths = new Set<string>();
  #name: string | undefined;
  #stopHeartbeat: (() => void) | undefined;

  constructor(journalRoot: string) {
    this.#folder = join(journalRoot, "waiting");
  }

  /** Joins the queue for `paths`. A call that is already in the queue keeps its place. */
  take(paths: string[]): void {
    for (const path of paths) this.#paths.add(path);
    this.#name ??= `${Date.now()}-${randomBytes(4).toString("hex")}.${currentOwner()}`;
    const file = join(this.#folder, this.#name);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(file, JSON.stringify([...this.#paths]), { mode: 0o600 });
      this.#stopHeartbeat ??= startHeartbeat((now) => utimesSync(file, now, now));
    } catch {
      // A journal that cannot be written is reported when the change is stored.
    }
  }

  release(): void {
    if (this.#name && this.#stopHeartbeat) {
      this.#stopHeartbeat();
      rmSync(join(this.#folder, this.#name), { force: true });
    }
    this.#name = undefined;
    this.#stopHeartbeat = undefined;
  }

  /** Returns the name of an earlier ticket for one of `paths`. */
  findEarlier(paths: string[]): string | undefined {
    return listNames(this.#folder).find(
      (name) =>
        (this.#name === undefined || name < this.#name) &&
        this.isWaiting(name) &&
        pathsOverlap(paths, this.#readPaths(name)),
    );
  }

  /** Whether the ticket `name` is still in use. The ticket of a dead server is removed. */
  isWaiting(name: string): boolean {
    const file = join(this.#folder, name);
    try {
      const { mtimeMs } = statSync(file);
      if (isAlive(name.slice(name.indexOf(".") + 1), mtimeMs)) return !hasStalled(mtimeMs);
      rmSync(file);
    } catch {
      // The ticket has just been released.
    }
    return false;
  }

  #readPaths(name: string): string[] {
    try {
      return storedPaths.parse(tryParseJson(readFileSync(join(this.#folder, name), "utf8")));
    } catch {
      // The ticket is still being written, or has just been released.
      return [];
    }
  }
}
