import { type Logger, messageOf } from "@org/mcp-shared";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { type Change, readProgress, toChange, writeProgress } from "../journal/entry.ts";
import type { Entry, Journal } from "../journal/journal.ts";
import { affectedPaths, readRecord } from "../journal/record.ts";
import { Transaction } from "./transaction.ts";

/**
 * Finishes or rolls back the changes that crashed servers left in this server's directories.
 * Failures are logged and never thrown.
 */
export async function recover(journal: Journal, sandbox: Sandbox, log: Logger): Promise<void> {
  if (sandbox.directories.every(({ real }) => sandbox.isReadOnly(real))) return;
  try {
    for (const entry of journal.unfinished().filter(({ isBusy }) => !isBusy)) {
      await recoverEntry(journal, entry, sandbox, log).catch((error: unknown) =>
        log.warn(`Could not yet settle the interrupted change ${entry.id}: ${messageOf(error)}`),
      );
    }
    journal.expire();
  } catch (error) {
    log.warn(`Could not tidy the journal: ${messageOf(error)}`);
  }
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

async function recoverEntry(
  journal: Journal,
  abandoned: Entry,
  sandbox: Sandbox,
  log: Logger,
): Promise<void> {
  const record = readRecord(abandoned.folder);
  if (record === "foreign") return;
  if (
    record !== "unreadable" &&
    !affectedPaths(record.steps).every((path) => sandbox.mayChange(path))
  ) {
    return;
  }
  const entry = journal.claim(abandoned);
  if (!entry) return;
  // No step starts before its record is completely written, so there is nothing to roll back.
  if (record === "unreadable") return journal.drop(entry);

  const change = toChange(entry.id, entry.folder, record);
  const progress = readProgress(entry.folder);
  const transaction = new Transaction(
    change,
    (next) => writeProgress(entry.folder, next),
    progress,
  );
  if (progress.phase === "committed") return finalize(journal, entry, change, transaction);
  const unrestored = await transaction.rollBack({ afterCrash: true });
  journal.drop(entry);
  const note =
    unrestored.length > 0 ? `, except for what was changed since: ${unrestored.join(", ")}` : "";
  log.warn(`Rolled back the interrupted change ${entry.id}${note}.`);
}
