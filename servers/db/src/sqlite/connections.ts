import { statSync } from "node:fs";
import Database from "better-sqlite3";

const readers = new Map<string, { database: Database.Database; identity: string }>();

export function openReader(path: string): Database.Database {
  const identity = identify(path);
  const known = readers.get(path);
  if (known?.identity === identity) return known.database;

  known?.database.close();
  readers.delete(path);
  const database = new Database(path, { readonly: true, fileMustExist: true });
  database.pragma("query_only = on");
  readers.set(path, { database, identity });
  return database;
}

export function openWriter(path: string): Database.Database {
  identify(path);
  return new Database(path, { fileMustExist: true });
}

/**
 * A writer that was killed leaves a journal, and nothing can be read until that is rolled back.
 * Any connection does so by itself, except a read-only one.
 */
export function withRecovery<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Database.SqliteError) || error.code !== "SQLITE_READONLY_ROLLBACK") {
      throw error;
    }
    const writer = openWriter(path);
    try {
      writer.pragma("schema_version");
    } finally {
      writer.close();
    }
    return read();
  }
}

/** A connection goes on serving the old data if the file is replaced under it. */
function identify(path: string): string {
  const file = statSync(path, { bigint: true });
  // Opening a pipe would block for ever.
  if (!file.isFile()) throw new Database.SqliteError("not a file", "SQLITE_NOTADB");
  return [file.dev, file.ino, file.ctimeNs].join();
}
