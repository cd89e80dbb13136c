import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Logger, messageOf } from "@org/mcp-shared";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { type Change, EntryFiles, isPartlyApplied, readProgress } from "../journal/entry.ts";
import type { Entry, Journal } from "../journal/journal.ts";
import { affectedPaths, type ChangeRecord, RECORD_FILE, readRecord } from "../journal/record.ts";
import { Transaction } from "./transaction.ts";

/**
 * Finishes or rolls back the changes that crashed servers left in this server's directories.
 * Returns the ids of the changes that it had to leave. Failures are logged and never thrown.
 */
export async function recover(
  journal: Journal,
  sandbox: Sandbox,
  log: Logger,
): Promise<Set<string>> {
  const abandoned = journal.unfinished().filter(({ isBusy }) => !isBusy);
  const unrecovered = new Set(abandoned.map(({ id }) => id));
  if (sandbox.directories.every(({ real }) => sandbox.isReadOnly(real))) return unrecovered;
  for (const entry of abandoned) {
    try {
      if (await recoverEntry(journal, entry, sandbox, log)) unrecovered.delete(entry.id);
    } catch (error) {
      log.warn(`Could not yet settle the interrupted change ${entry.id}: ${messageOf(error)}`);
    }
  }
  try {
    journal.storeUnjournaled();
    journal.expire();
  } catch (error) {
    log.warn(`Could not tidy the journal: ${messageOf(error)}`);
  }
  return unrecovered;
}

/** Cleans up after a commit. The function is safe to repeat after an interruption. */
export function finalize(
  journal: Journal,
  entry: Entry,
  change: Change,
  transaction: Transaction,
): void {
  if (change.undoes) journal.dropFinished(change.undoes);
  transaction.cleanUp();
  if (change.undoes) journal.drop(entry);
  else journal.keep(entry);
}

/** Returns false if the entry has to be left to a server of another version or directory. */
async function recoverEntry(
  journal: Journal,
  abandoned: Entry,
  sandbox: Sandbox,
  log: Logger,
): Promise<boolean> {
  const record = readRecord(abandoned.folder);
  if (record === "foreign") return false;
  const steps = record === "unreadable" ? [] : record.steps;
  if (!affectedPaths(steps).every((path) => sandbox.mayChange(path))) return false;
  const entry = journal.claim(abandoned);
  if (!entry) return true;
  if (record !== "unreadable") await replay(journal, entry, record, log);
  // No step starts before its record is completely written, so there is nothing to roll back.
  else if (!existsSync(join(entry.folder, RECORD_FILE))) journal.drop(entry);
  else {
    // The entry is kept, because it holds the old bytes and because an undo must not skip it.
    const state = isPartlyApplied(entry.folder) ? ", so the change stays partly applied" : "";
    log.warn(`The record of the interrupted change ${entry.id} is damaged${state}.`);
    journal.keep(entry);
  }
  return true;
}

/** Finishes a change that was committed, and rolls back any other. */
async function replay(
  journal: Journal,
  entry: Entry,
  record: ChangeRecord,
  log: Logger,
): Promise<void> {
  const progress = readProgress(entry.folder);
  const files = new EntryFiles(entry.folder, "reopen");
  const change = { ...record, id: entry.id, contents: files.storedContents(record) };
  const transaction = new Transaction(change, (next) => files.writeProgress(next), progress);
  if (progress.phase === "committed") {
    files.close();
    return finalize(journal, entry, change, transaction);
  }
  const unrestored = await transaction.rollBack({ afterCrash: true }).finally(() => files.close());
  journal.drop(entry);
  const note =
    unrestored.length > 0 ? `, except for what was changed since: ${unrestored.join(", ")}` : "";
  log.warn(`Rolled back the interrupted change ${entry.id}${note}.`);
}
