import { type Logger, messageOf } from "@org/mcp-shared";
import { type Change, changeOf, readProgress, writeProgress } from "../journal/entry.ts";
import type { Entry, Journal } from "../journal/journal.ts";
import { reachOf, readRecord } from "../journal/record.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { Run } from "./run.ts";

/** Settles what dead servers left half done in this server's directories. It never fails. */
export async function recover(journal: Journal, sandbox: Sandbox, log: Logger): Promise<void> {
  if (sandbox.directories.every(({ real }) => sandbox.isReadOnly(real))) return;
  try {
    for (const entry of journal.unfinished().filter(({ isBusy }) => !isBusy)) {
      await settle(journal, entry, sandbox, log).catch((error: unknown) =>
        log.warn(`Could not yet settle the interrupted change ${entry.id}: ${messageOf(error)}`),
      );
    }
    journal.expire();
  } catch (error) {
    log.warn(`Could not tidy the journal: ${messageOf(error)}`);
  }
}

/** What follows a commit. It can be repeated if it is interrupted. */
export function conclude(journal: Journal, entry: Entry, change: Change, run: Run): void {
  if (change.undoes) journal.dropFinished(change.undoes);
  run.sweep();
  if (change.undoes) journal.drop(entry);
  else journal.keep(entry);
}

async function settle(
  journal: Journal,
  abandoned: Entry,
  sandbox: Sandbox,
  log: Logger,
): Promise<void> {
  const record = readRecord(abandoned.folder);
  if (record === "foreign") return;
  if (record !== "unreadable" && !reachOf(record.steps).every((path) => sandbox.mayChange(path))) {
    return;
  }
  const entry = journal.claim(abandoned);
  if (!entry) return;
  // No step begins before the record is whole.
  if (record === "unreadable") return journal.drop(entry);

  const change = changeOf(entry.id, entry.folder, record);
  const progress = readProgress(entry.folder);
  const run = new Run(change, (reached) => writeProgress(entry.folder, reached), progress);
  if (progress.phase === "committed") return conclude(journal, entry, change, run);
  const left = await run.back({ afterKill: true });
  journal.drop(entry);
  const exception =
    left.length > 0 ? `, except for what was changed since: ${left.join(", ")}` : "";
  log.warn(`Rolled back the interrupted change ${entry.id}${exception}.`);
}
