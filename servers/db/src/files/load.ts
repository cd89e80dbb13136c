// Runs in a SQLite child process, where a huge or hostile file holds up nothing.
import { ToolError } from "@org/mcp-shared/errors";
import { readDataFile, type TypedTable } from "@org/mcp-shared/tables/files";
import Database from "better-sqlite3";
import { doubleQuote } from "../sql/tokens.ts";
import { toTableName, unreachable } from "./find.ts";
import type { Load, Loaded, LoadedTable } from "./messages.ts";

/** One statement for many rows saves most of the cost of calling into SQLite. */
const VALUES_PER_INSERT = 600;
const CHARACTERS_PER_INSERT = 1024 ** 2;

/** Drops the tables of a file's last version and adds those of its present one, in one step. */
export async function load({ database: path, stale, file }: Load): Promise<Loaded> {
  const database = new Database(path);
  try {
    // Queries go on meanwhile, and nothing here needs to survive a crash.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; BEGIN");
    for (const name of stale) database.exec(`DROP TABLE IF EXISTS ${doubleQuote(name)}`);
    const loaded = file ? await addFile(database, file) : { tables: [] };
    database.exec("COMMIT");
    return loaded;
  } finally {
    database.close();
  }
}

async function addFile(
  database: Database.Database,
  file: NonNullable<Load["file"]>,
): Promise<Loaded> {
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
      error: (error instanceof ToolError ? error : unreachable(file.path, error)).toJSON(),
    };
  }
}

function addTable(
  database: Database.Database,
  stem: string,
  { part, columns, notes, rows }: TypedTable,
): LoadedTable {
  const wanted = part === undefined ? stem : toTableName(`${stem} ${part}`);
  const existing = database.prepare("SELECT 1 FROM sqlite_schema WHERE name = ? COLLATE NOCASE");
  let name = wanted;
  for (let copy = 2; existing.get(name); copy += 1) name = `${wanted}_${copy}`;

  const definitions = columns.map((column) => `${doubleQuote(column.name)} ${column.type}`);
  database.exec(`CREATE TABLE ${doubleQuote(name)} (${definitions.join(", ")})`);
  const insertOf = (count: number): Database.Statement => {
    const tuples = Array(count).fill(`(${columns.map(() => "?").join()})`);
    return database.prepare(`INSERT INTO ${doubleQuote(name)} VALUES ${tuples.join()}`);
  };
  const rowsPerInsert = Math.ceil(VALUES_PER_INSERT / columns.length);
  const insertMany = insertOf(rowsPerInsert);
  const values: unknown[] = [];
  let characters = 0;
  const flush = (): void => {
    const count = values.length / columns.length;
    if (count > 0) {
      (count === rowsPerInsert ? insertMany : insertOf(count)).run(...values.splice(0));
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
