import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import type Database from "better-sqlite3";
import type { Cell } from "../../sql/cells.ts";
import { openWriter, withRecovery } from "./connections.ts";
import { Cursor, toArguments } from "./cursor.ts";
import { type Job, NO_DRIVER, type Outcome, type Reply } from "./messages.ts";

const EMPTY_REPLY: Reply = { columns: [], rows: [], more: false, changes: 0 };

// A scan or a script keeps these open from one job to the next.
let cursor: Cursor | undefined;
let writer: Database.Database | undefined;

/** Runs one job. This code runs in a child process, so blocking does not hold up the server. */
export async function runJob(job: Job): Promise<Outcome> {
  try {
    return { ...EMPTY_REPLY, ...(await perform(job)) };
  } catch (error) {
    const message = messageOf(error);
    const code = systemCodeOf(error) ?? "";
    const lacksDriver =
      code === "ERR_DLOPEN_FAILED" || message.startsWith("Could not locate the bindings");
    return { failure: { code: lacksDriver ? NO_DRIVER : code, message } };
  }
}

async function perform(job: Job): Promise<Partial<Reply> | undefined> {
  switch (job.kind) {
    case "query":
      return withRecovery(job.path, () => new Cursor(job).page(job.limits));
    case "scan":
      return withRecovery(job.path, () => {
        cursor = new Cursor(job);
        return cursor.batch();
      });
    case "next":
      return cursor?.batch();
    case "import":
      return { imported: await (await import("./import-file.ts")).importFile(job) };
    case "begin":
      writer = openWriter(job.path);
      if (job.mode === "transaction") writer.exec("BEGIN IMMEDIATE");
      return undefined;
    case "run":
      return { changes: writer?.prepare(job.sql).run(...toArguments(job.bindings)).changes ?? 0 };
    case "probe":
      return { rows: writer?.prepare<[], Cell[]>(job.sql).raw().all() ?? [] };
    case "commit":
      if (writer?.inTransaction) writer.exec("COMMIT");
      return undefined;
    case "finish":
      cursor?.close();
      // Closing the connection rolls back whatever was not committed.
      writer?.close();
      cursor = undefined;
      writer = undefined;
      return undefined;
  }
}
