import { existsSync } from "node:fs";
import { isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { TimeSlices } from "../sandbox/time-slices.ts";
import { creationTime, type Journal } from "./journal/journal.ts";
import { affectedPaths, type Step, stepPaths } from "./journal/record.ts";
import { mayChangeAll, notUndoable } from "./plan/undo.ts";

export interface ListedChange {
  changeId: string;
  time: string;
  paths: string[];
  /** Why the change cannot be undone. */
  problem?: string | undefined;
}

interface HistoryQuery {
  caller: string | undefined;
  /** A real path that each change must touch. */
  within: string | undefined;
  count: number;
}

/** Lists the changes that `undo` would consider for a caller, newest first. */
export async function listChanges(
  journal: Journal,
  sandbox: Sandbox,
  { caller, within, count }: HistoryQuery,
  signal: AbortSignal,
): Promise<ListedChange[]> {
  const slices = new TimeSlices(signal);
  const changes: ListedChange[] = [];
  for (const entry of journal.finished()) {
    if (changes.length === count) break;
    if (slices.isExpired) await slices.next();
    const record = journal.read(entry);
    // The paths of an unreadable record are unknown, so the change may be one that was asked for.
    const paths = typeof record === "object" ? [...new Set(stepPaths(record.steps))] : [];
    if (typeof record === "object") {
      if (record.caller !== caller || !mayChangeAll(sandbox, record.steps)) continue;
      if (within && !touches(record.steps, within)) continue;
    } else if (!existsSync(entry.folder)) continue;
    const isUndoable = typeof record === "object" && record.undoable;
    changes.push({
      changeId: entry.id,
      time: new Date(creationTime(entry.id)).toISOString(),
      paths,
      problem: isUndoable ? undefined : notUndoable(journal, entry.id, record).message,
    });
  }
  return changes;
}

/** A moved folder may have held `path`. The entries of a created or removed folder are known. */
function touches(steps: Step[], path: string): boolean {
  const moved = stepPaths(steps.filter(({ op }) => op === "move"));
  return (
    affectedPaths(steps).some((each) => isInside(each, path)) ||
    moved.some((each) => isInside(path, each))
  );
}
