import { type Logger, messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import { type Backups, type Change, EntryFiles } from "../journal/entry.ts";
import type { Entry, Journal } from "../journal/journal.ts";
import type { Plan } from "../plan/plan.ts";
import { backUpInMemory, hashNewContents, selectBackups, sizeWarning } from "./backups.ts";
import type { Conflict, ConflictDetector } from "./conflict-detector.ts";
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
export type Retry = { question: string } | { conflict: Conflict };

interface CommitContext {
  journal: Journal;
  conflicts: ConflictDetector;
  log: Logger;
  /** The questions that the user has answered with yes. */
  confirmed: Set<string>;
  caller: string | undefined;
}

type OpenEntry = Entry & { files: EntryFiles };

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
  let entry: OpenEntry | undefined;
  try {
    await hashNewContents(change, slices);
    entry = await writeToJournal(change, backups, plan, context);
  } catch (error) {
    const conflict = plan.signal.aborted ? undefined : conflicts.find();
    if (conflict) return { conflict };
    if (!isJournalError(error, journal)) throw error;
    // The state directory was deleted just now. The next attempt makes it again.
    if (systemCodeOf(error) === "ENOENT" && error.syscall !== "mkdir") {
      return { conflict: { paths: [] } };
    }
    const question = `The journal in ${journal.root} cannot be written (${systemCodeOf(error)}), so this change cannot be undone, nor repaired after a crash. --state-dir names another place.`;
    if (!confirmed.has(question)) return { question };
    await backUpInMemory(backups, slices);
    await apply(change, undefined, plan, context);
    journal.addUnjournaled(change);
    return { warning: question };
  }

  const conflict = await apply(change, entry, plan, context);
  if (conflict) return { conflict };
  if (undoes || journal.holds(change.id)) {
    return { warning, changeId: undoable ? change.id : undefined };
  }
  journal.addUnjournaled(change);
  return {
    warning: `The journal in ${journal.root} was deleted during the change, so it cannot be undone.`,
  };
}

async function writeToJournal(
  change: Change,
  backups: Backups,
  { slices }: Plan,
  { journal, conflicts }: CommitContext,
): Promise<OpenEntry> {
  const entry = conflicts.openEntry(change.id);
  let files: EntryFiles | undefined;
  try {
    files = new EntryFiles(entry.folder, "create");
    change.contents = await files.writeChange(change, backups, slices);
    return { ...entry, files };
  } catch (error) {
    files?.close();
    journal.drop(entry);
    throw error;
  }
}

/**
 * Whether the journal failed, and not one of the user's files. EFBIG means a limit on file size,
 * which would stop the change itself too.
 */
function isJournalError(error: unknown, journal: Journal): error is Error & { syscall: unknown } {
  if (!(error instanceof Error && "syscall" in error)) return false;
  if (error.syscall === "open" && "path" in error) return `${error.path}`.startsWith(journal.root);
  return systemCodeOf(error) !== "EFBIG";
}

/** Applies all steps or none. Returns a conflict if another server has to go first. */
async function apply(
  change: Change,
  entry: OpenEntry | undefined,
  { slices, signal }: Plan,
  { journal, conflicts, log }: CommitContext,
): Promise<Conflict | undefined> {
  const transaction = new Transaction(change, (progress) => entry?.files.writeProgress(progress));
  const dropEntry = (): void => {
    entry?.files.close();
    if (entry) journal.drop(entry);
  };
  try {
    signal.throwIfAborted();
    const conflict = entry && conflicts.find();
    if (conflict) {
      dropEntry();
      return conflict;
    }
    await transaction.commit(slices);
  } catch (error) {
    const unrestored = await transaction
      .rollBack({ afterCrash: false })
      .catch((rollbackError: unknown) => {
        throw incompleteRollback(error, `Rolling back failed too: ${messageOf(rollbackError)}`);
      });
    dropEntry();
    if (unrestored.length > 0) {
      const detail = `All was rolled back but what another program changed: ${unrestored.join(", ")}`;
      throw incompleteRollback(error, detail);
    }
    // A server of an earlier release does not know that a copy's source is in use.
    const changed = error instanceof ToolError && error.details?.changed;
    const conflict = entry && typeof changed === "string" && conflicts.findAt([changed]);
    if (conflict) return conflict;
    throw error;
  } finally {
    entry?.files.close();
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
  return undefined;
}

function incompleteRollback(cause: unknown, detail: string): ToolError {
  return new ToolError("conflict", `The change failed: ${messageOf(cause)}\n${detail}`, {
    hint: "Tell the user, and read the files before changing them again.",
    cause,
  });
}
