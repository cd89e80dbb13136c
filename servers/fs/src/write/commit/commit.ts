import { type Logger, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { type Backups, type Change, writeEntry, writeProgress } from "../journal/entry.ts";
import type { Entry, Journal } from "../journal/journal.ts";
import { stepPaths } from "../journal/record.ts";
import type { Plan } from "../plan/plan.ts";
import { backUpInMemory, hashNewContents, selectBackups, sizeWarning } from "./backups.ts";
import type { ConflictDetector } from "./conflict-detector.ts";
import { finalize } from "./recover.ts";
import { Transaction } from "./transaction.ts";

/** What the caller is told about a change that was committed. */
export interface CommitResult {
  /** The id is absent if nothing changed, or if the change cannot be undone. */
  changeId?: string | undefined;
  /** Why the change cannot be undone. */
  warning?: string | undefined;
}

/**
 * Why a change has to be planned again: the user must answer a question first, or another server is
 * changing the same files. In both cases the files are untouched.
 */
export type Retry = { question: string } | "conflict";

interface CommitContext {
  journal: Journal;
  conflicts: ConflictDetector;
  log: Logger;
  /** The questions that the user has answered with yes. */
  confirmed: Set<string>;
  caller: string | undefined;
}

/** Writes a plan to the journal, applies its steps and commits them. */
export async function commitPlan(
  plan: Plan,
  context: CommitContext,
): Promise<CommitResult | Retry> {
  const { journal, conflicts, confirmed, caller } = context;
  const { steps, contents, undoes, slices } = plan;
  const warning = sizeWarning(plan);
  if (warning && !confirmed.has(warning)) return { question: warning };

  const undoable = !undoes && !warning;
  const change: Change = { id: journal.newId(), steps, contents, undoable, undoes, caller };
  const backups = selectBackups(plan, undoable);
  await hashNewContents(change, slices);
  const entry = await writeToJournal(journal, change, backups, plan);
  if ("question" in entry) {
    if (!confirmed.has(entry.question)) return entry;
    await backUpInMemory(backups, slices);
    await applyOrRollBack(change, undefined, plan, context);
    return { warning: entry.question };
  }
  if (conflicts.hasRunningConflict(stepPaths(steps))) {
    journal.drop(entry);
    return "conflict";
  }
  await applyOrRollBack(change, entry, plan, context);
  return { warning, changeId: undoable ? change.id : undefined };
}

async function writeToJournal(
  journal: Journal,
  change: Change,
  backups: Backups,
  { slices }: Plan,
): Promise<Entry | { question: string }> {
  let entry: Entry | undefined;
  try {
    entry = journal.open(change.id);
    change.contents = await writeEntry(entry.folder, change, backups, slices);
    return entry;
  } catch (error) {
    if (entry) journal.drop(entry);
    const code = systemCodeOf(error);
    // EFBIG means a limit on file size, which would stop the change itself too, so the user is not
    // asked.
    if (!(error instanceof Error && "syscall" in error) || code === "EFBIG") throw error;
    return {
      question: `The journal in ${journal.root} cannot be written (${code}), so this change cannot be undone, nor repaired after a crash. --state-dir names another place.`,
    };
  }
}

async function applyOrRollBack(
  change: Change,
  entry: Entry | undefined,
  { slices, signal }: Plan,
  { journal, log }: CommitContext,
): Promise<void> {
  const transaction = new Transaction(
    change,
    (progress) => entry && writeProgress(entry.folder, progress),
  );
  try {
    signal.throwIfAborted();
    await transaction.commit(slices);
  } catch (error) {
    const unrestored = await transaction
      .rollBack({ afterCrash: false })
      .catch((rollbackError: unknown) => {
        throw incompleteRollback(error, `Rolling back failed too: ${messageOf(rollbackError)}`);
      });
    if (entry) journal.drop(entry);
    if (unrestored.length === 0) throw error;
    throw incompleteRollback(
      error,
      `All was rolled back but what another program changed: ${unrestored.join(", ")}`,
    );
  }
  try {
    if (entry) finalize(journal, entry, change, transaction);
    else {
      transaction.cleanUp();
      if (change.undoes) journal.dropFinished(change.undoes);
    }
  } catch (error) {
    // The change is committed, so the call succeeds. The next recovery repeats the clean-up.
    log.warn(`Could not tidy up after change ${change.id}: ${messageOf(error)}`);
  }
}

function incompleteRollback(cause: unknown, detail: string): ToolError {
  return new ToolError("conflict", `The change failed: ${messageOf(cause)}\n${detail}`, {
    hint: "Tell the user, and read the files before changing them again.",
    cause,
  });
}
