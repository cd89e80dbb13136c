import * as z from "zod";
import type { Cell, TableStructure, TableSummary } from "../sources/engine.ts";

/** Runs one of this module's own statements and returns all of its rows. */
export type Select = (sql: string, ...params: Cell[]) => Promise<Cell[][]>;

const [text, count] = [z.string(), z.number()];
const names = text.transform((json) => z.array(text).parse(JSON.parse(json)));
const USERS_OWN = String.raw`name NOT LIKE 'sqlite\_%' ESCAPE '\'`;

export async function readTables(select: Select): Promise<TableSummary[]> {
  // Shadow tables are the inner storage of full-text and R-tree indexes.
  const rows = await select(
    `SELECT name, type FROM pragma_table_list
     WHERE schema = 'main' AND type <> 'shadow' AND ${USERS_OWN} ORDER BY name COLLATE NOCASE`,
  );
  return parseRows(rows, z.tuple([text, text])).map(([name, type]) => ({
    name,
    kind: type === "view" ? "view" : "table",
  }));
}

export async function readSchema(select: Select): Promise<string> {
  const rows = await select(
    `SELECT sql FROM sqlite_schema
     WHERE sql IS NOT NULL AND ${USERS_OWN}
       AND tbl_name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow')
     ORDER BY rowid`,
  );
  return rows.map(([sql]) => `${sql};`).join("\n\n");
}

export async function readStructure(select: Select, table: string): Promise<TableStructure> {
  return {
    columns: await readColumns(select, table),
    foreignKeys: await readForeignKeys(select, table),
    indexes: await readIndexes(select, table),
  };
}

async function readColumns(select: Select, table: string): Promise<TableStructure["columns"]> {
  // A key with no index of its own is the rowid, which is never null though SQLite does not say so.
  const rows = await select(
    `SELECT name, type, pk, dflt_value,
       "notnull" OR (pk AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk'))
     FROM pragma_table_xinfo(?1) WHERE hidden <> 1 ORDER BY cid`,
    table,
  );
  return parseRows(rows, z.tuple([text, text, count, text.nullable(), count])).map(
    ([name, type, keyPosition, fallback, notNull]) => ({
      name,
      type: type || "ANY",
      nullable: notNull === 0,
      primaryKey: keyPosition > 0,
      default: fallback ?? undefined,
    }),
  );
}

async function readForeignKeys(
  select: Select,
  table: string,
): Promise<TableStructure["foreignKeys"]> {
  // A reference that names no columns means the parent's primary key.
  const rows = await select(
    `SELECT "table", json_group_array("from" ORDER BY seq), json_group_array(coalesce("to",
       (SELECT name FROM pragma_table_info(link."table") WHERE pk = link.seq + 1), '?') ORDER BY seq)
     FROM pragma_foreign_key_list(?) AS link GROUP BY id ORDER BY id DESC`,
    table,
  );
  return parseRows(rows, z.tuple([text, names, names])).map(([parent, columns, parentColumns]) => ({
    columns,
    references: { table: parent, columns: parentColumns },
  }));
}

async function readIndexes(select: Select, table: string): Promise<TableStructure["indexes"]> {
  const rows = await select(
    `SELECT list.name, list."unique", json_group_array(coalesce(part.name, '(expression)') ORDER BY seqno)
     FROM pragma_index_list(?) AS list, pragma_index_info(list.name) AS part
     GROUP BY list.name ORDER BY list.name`,
    table,
  );
  return parseRows(rows, z.tuple([text, count, names])).map(([name, unique, columns]) => ({
    name,
    columns,
    unique: unique === 1,
  }));
}

function parseRows<Row>(rows: Cell[][], row: z.ZodType<Row>): Row[] {
  return rows.map((values) => row.parse(values));
}
