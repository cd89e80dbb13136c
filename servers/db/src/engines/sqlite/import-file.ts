// Imports a data file into a database. This code runs in a child process, so a huge or hostile
// file cannot block the server.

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
    const tables = await readDataFile(file.path);
    if (tables.length === 0) {
      throw new ToolError("unsupported", `${file.path} is empty.`, {
        hint: "Ask the user to export it again.",
      });
    }
    return { tables: tables.map((table) => addTable(database, file.name, table)) };
  } catch (error) {
    if (error instanceof Database.SqliteError) throw error;
    database.exec("ROLLBACK TO file");
    return {
      tables: [],
      error: (error instanceof ToolError ? error : unreadablePathError(file.path, error)).toJSON(),
    };
  }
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
