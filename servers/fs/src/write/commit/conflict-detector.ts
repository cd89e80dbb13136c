import { existsSync } from "node:fs";
import { ToolError } from "@org/mcp-shared";
import { isPartlyApplied } from "../journal/entry.ts";
import type { Entry, Journal, RunningEntry } from "../journal/journal.ts";
import { pathsOverlap, readRecord, type Step, usedPaths } from "../journal/record.ts";
import type { Plan } from "../plan/plan.ts";

/** Why a plan must be made again. `running` is the id of a change that has to end first. */
export interface Conflict {
  paths: string[];
  running?: string;
}

/**
 * Finds out whether another server that shares the journal has made a plan invalid. A detector is
 * created before the plan is made. Every server stores its record before its last check, so of two
 * servers that want one path, at least one sees the other.
 */
export class ConflictDetector {
  readonly #journal: Journal;
  readonly #plan: Plan;
  readonly #unrecovered: Set<string>;
  readonly #finishedBefore: Set<string>;
  #ownId: string | undefined;
  #activityStamp: bigint | undefined;
  #sawActivity: boolean;

  /** `unrecovered` has the ids of the interrupted changes that this server could not roll back. */
  constructor(journal: Journal, plan: Plan, unrecovered: Set<string>) {
    this.#journal = journal;
    this.#plan = plan;
    this.#unrecovered = unrecovered;
    this.#activityStamp = journal.activityStamp();
    this.#sawActivity = journal.unfinished().some(({ id }) => !unrecovered.has(id));
    this.#finishedBefore = new Set(journal.finished().map(({ id }) => id));
  }

  /** Opens the entry of the plan's own change, which does not count as another server's work. */
  openEntry(id: string): Entry {
    this.#noteActivity();
    this.#ownId = id;
    const entry = this.#journal.open(id);
    this.#activityStamp = this.#journal.activityStamp();
    return entry;
  }

  /** Checks a plan of which no step has been applied yet. */
  find(): Conflict | undefined {
    const paths = this.#plan.dependencies();
    const conflict = this.findAt(paths);
    if (conflict) return conflict;
    // A change that was rolled back leaves no record, but the plan may have seen it half applied.
    // If no other server was at work, a difference comes from another program, and the transaction
    // reports it.
    this.#noteActivity();
    return this.#sawActivity && this.#isOutdated() ? { paths } : undefined;
  }

  /** Finds a change to one of `paths` that is unfinished, or that finished after planning began. */
  findAt(paths: string[]): Conflict | undefined {
    for (const { entry, steps } of this.#runningChanges()) {
      if (!this.#overlaps(steps, paths)) continue;
      if (!this.#unrecovered.has(entry.id)) return { paths, running: entry.id };
      // A change on top of a half-applied one would keep that one from ever being rolled back.
      if (isPartlyApplied(entry.folder)) throw unrecoveredError(entry);
    }
    const isOvertaken = this.#journal
      .finished()
      .some(
        ({ id, folder }) =>
          !this.#finishedBefore.has(id) && this.#overlaps(readSteps(folder), paths),
      );
    return isOvertaken ? { paths } : undefined;
  }

  #runningChanges(): Array<{ entry: RunningEntry; steps: Step[] }> {
    const changes = this.#journal
      .unfinished()
      .filter(({ id }) => id !== this.#ownId)
      .map((entry) => ({ entry, steps: readSteps(entry.folder) }));
    // A server that takes over an entry renames it, so its record may have been missed.
    return changes.every(({ entry }) => existsSync(entry.folder))
      ? changes
      : this.#runningChanges();
  }

  #overlaps(steps: Step[], paths: string[]): boolean {
    const theirs = usedPaths(steps);
    return pathsOverlap(paths, theirs) || this.#plan.overlay.hasHardLinkTo(theirs);
  }

  #isOutdated(): boolean {
    const { overlay, undoes } = this.#plan;
    return overlay.isOutdated() || (undoes !== undefined && !this.#journal.holds(undoes));
  }

  #noteActivity(): void {
    this.#sawActivity ||= this.#journal.activityStamp() !== this.#activityStamp;
  }
}

function readSteps(folder: string): Step[] {
  const record = readRecord(folder);
  return typeof record === "object" ? record.steps : [];
}

function unrecoveredError({ id, folder }: Entry): ToolError {
  return new ToolError(
    "conflict",
    `Change ${id} to the same files was interrupted, and this server cannot roll it back. Nothing was changed.`,
    {
      hint: `Ask the user to start the server that made that change, or to delete ${folder} to keep the files as they are.`,
    },
  );
}
