// Opens SQLite files. This code runs in a child process.

import { statSync } from "node:fs";
import Database from "better-sqlite3";

const readers = new Map<string, { database: Database.Database; identity: string }>();

/** Returns a cached read-only connection, or a new one if the file has changed or been replaced. */
export function openReader(path: string): Database.Database {
  const identity = fileIdentity(path);
  const cached = readers.get(path);
  if (cached?.identity === identity) return cached.database;

  cached?.database.close();
  readers.delete(path);
  const database = new Database(path, { readonly: true, fileMustExist: true });
  database.pragma("query_only = on");
  readers.set(path, { database, identity });
  return database;
}

export function openWriter(path: string): Database.Database {
  fileIdentity(path);
  return new Database(path, { fileMustExist: true });
}

/**
 * A writer that was killed leaves a journal, and nothing can be read until the journal is rolled
 * back. A read-only connection cannot do that, so this opens a writable one and reads again.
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

/** Identifies a version of the file. An open connection would keep reading a replaced file. */
function fileIdentity(path: string): string {
  const file = statSync(path, { bigint: true });
  // Only a regular file is accepted, because opening a named pipe would block for ever.
  if (!file.isFile()) throw new Database.SqliteError("not a file", "SQLITE_NOTADB");
  return [file.dev, file.ino, file.ctimeNs].join();
}
