import { statSync } from "node:fs";
import Database from "better-sqlite3";
import type { Cell, Rows } from "../sources/engine.ts";
import { fromCell, storageClassOf, toCell } from "./cells.ts";
import { type Job, NO_DRIVER, NOT_A_READ, type Outcome } from "./messages.ts";

const SHORTEST_CELL_LIMIT = 40;

const connections = new Map<string, { database: Database.Database; identity: string }>();

/** Runs in a child process, where blocking does no harm. */
export function runJob(job: Job): Outcome {
  try {
    const statement = connect(job.path).prepare<unknown[], unknown[]>(job.sql);
    // Some reports count as writes: `EXPLAIN DELETE` and `PRAGMA journal_mode`, for instance.
    if (!statement.readonly && !job.onlyReports)
      return { failure: { code: NOT_A_READ, message: "" } };
    return statement.reader ? readRows(statement, job) : { columns: [], rows: [], more: false };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const code = error instanceof Error && "code" in error ? String(error.code) : "";
    const lacksDriver =
      code === "ERR_DLOPEN_FAILED" || message.startsWith("Could not locate the bindings");
    return { failure: { code: lacksDriver ? NO_DRIVER : code, message } };
  }
}

function connect(path: string): Database.Database {
  const file = statSync(path, { bigint: true });
  // Opening a pipe would block for ever.
  if (!file.isFile()) throw new Database.SqliteError("not a file", "SQLITE_NOTADB");
  // A connection goes on serving the old data if the file is replaced under it.
  const identity = [file.dev, file.ino, file.ctimeNs].join();
  const known = connections.get(path);
  if (known?.identity === identity) return known.database;

  known?.database.close();
  connections.delete(path);
  const database = new Database(path, { readonly: true, fileMustExist: true });
  database.pragma("query_only = on");
  connections.set(path, { database, identity });
  return database;
}

/** Caps the rows by leaving the cursor, which works on any statement and never rewrites it. */
function readRows(statement: Database.Statement<unknown[], unknown[]>, job: Job): Rows {
  const { positional, named } = job.bindings;
  const byName = Object.fromEntries(
    Object.entries(named).map(([name, cell]) => [name, fromCell(cell)]),
  );
  const declared = statement.raw().safeIntegers().columns();
  const types = declared.map(({ type }) => type ?? undefined);
  // Leaves room for one whole row, with its escapes, under the cap.
  const cellLimit = Math.max(job.maxCharacters / 3 / declared.length, SHORTEST_CELL_LIMIT);

  const rows: Cell[][] = [];
  let [skipped, characters, more] = [0, 0, false];
  for (const values of statement.iterate(positional.map(fromCell), byName)) {
    if (skipped++ < job.offset) continue;
    more = rows.length >= job.maxRows || characters > job.maxCharacters;
    if (more) break;
    const row = values.map((value, column) => {
      types[column] ??= storageClassOf(value);
      return toCell(value, cellLimit);
    });
    rows.push(row);
    characters += JSON.stringify(row).length;
  }
  return {
    columns: declared.map(({ name }, column) => ({ name, type: types[column] ?? "ANY" })),
    rows,
    more,
  };
}
