import { ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { type Statement, type Table, type TableSummary, tableSummary } from "../sources/engine.ts";
import type { Catalog, Select } from "../sql/dialect.ts";

const text = z.string();
const remark = text.nullable().transform((value) => value || undefined);
const flag = z.coerce.boolean();
const tableRow = z.tuple([text, tableSummary.shape.kind, remark, text]);
const columnRow = z.tuple([text, text, text, flag, flag, text.nullable(), remark]);
const foreignKeyRow = z.tuple([text, z.coerce.string(), text, text, text]);
const indexRow = z.tuple([text, text, flag, text]);

export async function readTables(catalog: Catalog, select: Select): Promise<TableSummary[]> {
  const { rows } = await select({ sql: catalog.tables, params: [] });
  return z
    .array(tableRow)
    .parse(rows)
    .map(([name, kind, comment, sqlName]) => ({ name, kind, comment, sqlName }));
}

/** Describes any number of tables in three queries. Among several, a broken one has no columns. */
export async function readStructures(
  catalog: Catalog,
  select: Select,
  tables: readonly TableSummary[],
): Promise<Table[]> {
  if (tables.length === 0) return [];
  if (tables.length === 1) return readAtOnce(catalog, select, tables);
  const readSoundOnes = async (some: readonly TableSummary[]): Promise<Table[]> => {
    try {
      return await readAtOnce(catalog, select, some);
    } catch (error) {
      // In SQLite, one view of a dropped table fails the whole query.
      if (!(error instanceof ToolError) || error.code !== "query_failed") throw error;
      if (some.length === 1) return some.map(withoutStructure);
      const half = some.length >>> 1;
      return [
        ...(await readSoundOnes(some.slice(0, half))),
        ...(await readSoundOnes(some.slice(half))),
      ];
    }
  };
  return readSoundOnes(tables);
}

async function readAtOnce(
  catalog: Catalog,
  select: Select,
  summaries: readonly TableSummary[],
): Promise<Table[]> {
  const tables = new Map(summaries.map((table) => [table.name, withoutStructure(table)]));
  const read = async <Row>(statement: Statement, row: z.ZodType<Row>): Promise<Row[]> =>
    z.array(row).parse((await select(statement)).rows);

  for (const row of await read(catalog.columns(summaries), columnRow)) {
    const [table, name, type, nullable, primaryKey, fallback, comment] = row;
    tables
      .get(table)
      ?.columns.push({ name, type, nullable, primaryKey, default: fallback ?? undefined, comment });
  }
  for (const parts of runsOf(await read(catalog.foreignKeys(summaries), foreignKeyRow))) {
    const [[table, , , parent]] = parts;
    tables.get(table)?.foreignKeys.push({
      columns: parts.map((part) => part[2]),
      references: { table: parent, columns: parts.map((part) => part[4]) },
    });
  }
  for (const parts of runsOf(await read(catalog.indexes(summaries), indexRow))) {
    const [[table, name, unique]] = parts;
    tables.get(table)?.indexes.push({ name, columns: parts.map((part) => part[3]), unique });
  }
  return [...tables.values()];
}

function withoutStructure({ name, kind, comment, sqlName }: TableSummary): Table {
  return { name, kind, comment, sqlName, columns: [], foreignKeys: [], indexes: [] };
}

/** Groups the rows that belong to one key or index of one table, keeping their order. */
function runsOf<Row extends [string, string, ...unknown[]]>(
  rows: Row[],
): Iterable<[Row, ...Row[]]> {
  const runs = new Map<string, [Row, ...Row[]]>();
  for (const row of rows) {
    const key = JSON.stringify(row.slice(0, 2));
    const run = runs.get(key);
    if (run) run.push(row);
    else runs.set(key, [row]);
  }
  return runs.values();
}
