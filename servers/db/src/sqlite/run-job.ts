import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import type Database from "better-sqlite3";
import type { Cell } from "../sources/engine.ts";
import { openWriter, withRecovery } from "./connections.ts";
import { Cursor, toArguments } from "./cursor.ts";
import { type Job, NO_DRIVER, type Outcome, type Reply } from "./messages.ts";

const NOTHING: Reply = { columns: [], rows: [], more: false, changes: 0 };

// What a scan or a script keeps open from one job to the next.
let cursor: Cursor | undefined;
let writer: Database.Database | undefined;

/** Runs in a child process, where blocking does no harm. */
export async function runJob(job: Job): Promise<Outcome> {
  try {
    return { ...NOTHING, ...(await perform(job)) };
  } catch (error) {
    const [message, code = ""] = [messageOf(error), systemCodeOf(error)];
    const lacksDriver =
      code === "ERR_DLOPEN_FAILED" || message.startsWith("Could not locate the bindings");
    return { failure: { code: lacksDriver ? NO_DRIVER : code, message } };
  }
}

async function perform(job: Job): Promise<Partial<Reply> | undefined> {
  switch (job.kind) {
    case "query":
      return withRecovery(job.path, () => new Cursor(job).page(job.caps));
    case "scan":
      return withRecovery(job.path, () => {
        cursor = new Cursor(job);
        return cursor.batch();
      });
    case "next":
      return cursor?.batch();
    case "load":
      return { loaded: await (await import("../files/load.ts")).load(job) };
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
      // Closing rolls back what was not committed.
      writer?.close();
      [cursor, writer] = [undefined, undefined];
      return undefined;
  }
}
