// Imports a data file into a database. This code runs in a child process, so a huge or hostile
// file cannot block the server.

import { closeSync, fstatSync, openSync } from "node:fs";
import { ToolError } from "@org/mcp-shared/errors";
import { readDataFile, type TypedTable } from "@org/mcp-shared/tables/files";
import Database from "better-sqlite3";
import { doubleQuote } from "../../sql/tokens.ts";
import { toTableName } from "./catalog.ts";
import { unreadablePathError } from "./errors.ts";
import type { ImportedTable, ImportRequest, ImportResult } from "./messages.ts";

/** Inserting many rows with one statement saves most of the cost of calling into SQLite. */
const VALUES_PER_INSERT = 600;
const CHARACTERS_PER_INSERT = 1024 ** 2;
/** A file that is written to while it is read is read again, up to this many times in all. */
const MAX_READS = 3;

/**
 * Drops the tables of a file's old version and adds those of its current one, in one transaction.
 */
export async function importFile({
  database: path,
  staleTables,
  file,
}: ImportRequest): Promise<ImportResult> {
  const database = new Database(path);
  try {
    // WAL lets queries run during the import. The database is temporary, so it needs no syncing.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; BEGIN");
    for (const name of staleTables) database.exec(`DROP TABLE IF EXISTS ${doubleQuote(name)}`);
    const imported = file ? await addFile(database, file) : { tables: [] };
    database.exec("COMMIT");
    return imported;
  } finally {
    database.close();
  }
}

async function addFile(
  database: Database.Database,
  file: NonNullable<ImportRequest["file"]>,
): Promise<ImportResult> {
  database.exec("SAVEPOINT file");
  try {
    for (let reads = 0; reads < MAX_READS; reads += 1) {
      const tables = await readOneVersion(file.path, (descriptor) =>
        addTables(database, file, descriptor),
      );
      if (tables) return { tables };
      database.exec("ROLLBACK TO file");
    }
    throw new ToolError("conflict", `${file.path} kept changing while it was read.`, {
      hint: "Call again when the program that writes it has finished.",
      retryable: true,
    });
  } catch (error) {
    if (error instanceof Database.SqliteError) throw error;
    database.exec("ROLLBACK TO file");
    return {
      tables: [],
      error: (error instanceof ToolError ? error : unreadablePathError(file.path, error)).toJSON(),
    };
  }
}

/**
 * Calls `read` with the open file, which stays the same if another file is renamed over it. Returns
 * nothing if the file was written to meanwhile, because then even an error means nothing.
 */
async function readOneVersion<Result>(
  path: string,
  read: (descriptor: number) => Promise<Result>,
): Promise<Result | undefined> {
  const descriptor = openSync(path, "r");
  const before = fstatSync(descriptor, { bigint: true });
  const reading = read(descriptor);
  await Promise.allSettled([reading]);
  const after = fstatSync(descriptor, { bigint: true });
  closeSync(descriptor);
  // A copy can keep the time of modification. It changes `ctime`, but so does the loss of a name.
  const isTouched = after.ctimeNs !== before.ctimeNs && after.nlink === before.nlink;
  const isWritten = after.mtimeNs !== before.mtimeNs || after.size !== before.size;
  return isTouched || isWritten ? undefined : reading;
}

async function addTables(
  database: Database.Database,
  { path, name }: NonNullable<ImportRequest["file"]>,
  descriptor: number,
): Promise<ImportedTable[]> {
  const tables = await readDataFile(path, descriptor);
  if (tables.length === 0) {
    throw new ToolError("unsupported", `${path} is empty.`, {
      hint: "Ask the user to export it again.",
    });
  }
  return tables.map((table) => addTable(database, name, table));
}

function addTable(
  database: Database.Database,
  stem: string,
  { part, columns, notes, rows }: TypedTable,
): ImportedTable {
  const baseName = part === undefined ? stem : toTableName(`${stem} ${part}`);
  const existing = database.prepare("SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE");
  let name = baseName;
  for (let suffix = 2; existing.get(name); suffix += 1) name = `${baseName}_${suffix}`;

  const definitions = columns.map((column) => `${doubleQuote(column.name)} ${column.type}`);
  database.exec(`CREATE TABLE ${doubleQuote(name)} (${definitions.join(", ")})`);
  const prepareInsert = (count: number): Database.Statement => {
    const tuples = Array(count).fill(`(${columns.map(() => "?").join()})`);
    return database.prepare(`INSERT INTO ${doubleQuote(name)} VALUES ${tuples.join()}`);
  };
  const rowsPerInsert = Math.ceil(VALUES_PER_INSERT / columns.length);
  const insertMany = prepareInsert(rowsPerInsert);
  const values: unknown[] = [];
  let characters = 0;
  const flush = (): void => {
    const count = values.length / columns.length;
    if (count > 0) {
      (count === rowsPerInsert ? insertMany : prepareInsert(count)).run(...values.splice(0));
    }
    characters = 0;
  };
  for (const row of rows()) {
    for (const value of row) {
      values.push(typeof value === "boolean" ? Number(value) : value);
      if (typeof value === "string") characters += value.length;
    }
    if (values.length >= VALUES_PER_INSERT || characters > CHARACTERS_PER_INSERT) flush();
  }
  flush();
  return { name, part, notes };
}
