import { type Logger, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { type Change, type Copies, writeEntry, writeProgress } from "../journal/entry.ts";
import type { Entry, Journal } from "../journal/journal.ts";
import { pathsOf } from "../journal/record.ts";
import { copiesFor, copyToMemory, hashNewContents, sizeWarning } from "./copies.ts";
import type { Plan } from "./plan.ts";
import { conclude } from "./recover.ts";
import type { Rivals } from "./rivals.ts";
import { Run } from "./run.ts";

export interface Receipt {
  /** Absent if there is nothing to undo, or no way to. */
  changeId?: string | undefined;
  /** Why the change cannot be undone. */
  warning?: string | undefined;
}

/** Why a change has to be planned afresh. Nothing of it is on the disk. */
export type Setback = { question: string } | "contested";

interface Setting {
  journal: Journal;
  rivals: Rivals;
  log: Logger;
  /** The questions to which the user has said yes. */
  agreed: Set<string>;
  caller: string | undefined;
}

/** Journals a plan, applies it and commits it. */
export async function attempt(plan: Plan, setting: Setting): Promise<Receipt | Setback> {
  const { journal, rivals, agreed, caller } = setting;
  const { steps, contents, undoes, slices } = plan;
  const warning = sizeWarning(plan);
  if (warning && !agreed.has(warning)) return { question: warning };

  const undoable = !undoes && !warning;
  const change: Change = { id: journal.newId(), steps, contents, undoable, undoes, caller };
  const copies = copiesFor(plan, undoable);
  await hashNewContents(change, slices);
  const entry = await begin(journal, change, copies, plan);
  if ("question" in entry) {
    if (!agreed.has(entry.question)) return entry;
    await copyToMemory(copies, slices);
    await carryOut(change, undefined, plan, setting);
    return { warning: entry.question };
  }
  if (rivals.areChanging(pathsOf(steps))) {
    journal.drop(entry);
    return "contested";
  }
  await carryOut(change, entry, plan, setting);
  return { warning, changeId: undoable ? change.id : undefined };
}

async function begin(
  journal: Journal,
  change: Change,
  copies: Copies,
  { slices }: Plan,
): Promise<Entry | { question: string }> {
  let entry: Entry | undefined;
  try {
    entry = journal.open(change.id);
    change.contents = await writeEntry(entry.folder, change, copies, slices);
    return entry;
  } catch (error) {
    if (entry) journal.drop(entry);
    const code = systemCodeOf(error);
    // A limit on the size of files would stop the change itself too.
    if (!(error instanceof Error && "syscall" in error) || code === "EFBIG") throw error;
    return {
      question: `The journal in ${journal.root} cannot be written (${code}), so this change cannot be undone, nor repaired after a crash. --state-dir names another place.`,
    };
  }
}

async function carryOut(
  change: Change,
  entry: Entry | undefined,
  { slices, signal }: Plan,
  { journal, log }: Setting,
): Promise<void> {
  const run = new Run(change, (progress) => entry && writeProgress(entry.folder, progress));
  try {
    signal.throwIfAborted();
    await run.forward(slices);
  } catch (error) {
    const left = await run.back({ afterKill: false }).catch((second: unknown) => {
      throw halfDone(error, `Rolling back failed too: ${messageOf(second)}`);
    });
    if (entry) journal.drop(entry);
    if (left.length === 0) throw error;
    throw halfDone(
      error,
      `All was rolled back but what another program changed: ${left.join(", ")}`,
    );
  }
  try {
    if (entry) conclude(journal, entry, change, run);
    else {
      run.sweep();
      if (change.undoes) journal.dropFinished(change.undoes);
    }
  } catch (error) {
    // The change stands, and the next recovery tries this again.
    log.warn(`Could not tidy up after change ${change.id}: ${messageOf(error)}`);
  }
}

function halfDone(cause: unknown, rest: string): ToolError {
  return new ToolError("conflict", `The change failed: ${messageOf(cause)}\n${rest}`, {
    hint: "Tell the user, and read the files before changing them again.",
    cause,
  });
}
