import { ToolError } from "@org/mcp-shared";
import * as z from "zod";
import type { Engine } from "../engine/engine.ts";
import { cell, type Table } from "../engine/schema.ts";
import type { Cell } from "../sql/cells.ts";

/**
 * A table with more values is profiled by its first rows only, so that the call ends in seconds.
 */
const MAX_VALUES = 2_000_000;
const TOP_VALUES = 5;
const MAX_CHARACTERS = 1500;

export const columnProfile = z.object({
  nulls: z.number(),
  distinct: z.number(),
  min: cell,
  max: cell,
  top: z.array(z.object({ value: cell, count: z.number() })),
});
export type ColumnProfile = z.output<typeof columnProfile>;

export interface Profile {
  rowCount: number;
  profiledRows: number;
  columns: Array<Table["columns"][number] & { profile: ColumnProfile }>;
}

/** Computes the nulls, distinct values, range and most frequent values of each of `columns`. */
export async function profileTable(
  engine: Engine,
  table: Table,
  columns: Table["columns"],
  signal: AbortSignal,
): Promise<Profile> {
  const select = async (sql: string): Promise<Cell[][]> => {
    const limits = { offset: 0, maxRows: TOP_VALUES, maxCharacters: MAX_CHARACTERS };
    return (await engine.query({ sql, params: [], ...limits }, signal)).rows;
  };
  const rowCount = Number((await select(`SELECT count(*) FROM ${table.sqlName}`))[0]?.[0]);
  const profiledRows = Math.min(rowCount, Math.floor(MAX_VALUES / table.columns.length));

  const profileColumn = async (expression: string): Promise<ColumnProfile> => {
    const values = `(SELECT ${expression} AS v FROM ${table.sqlName} LIMIT ${profiledRows}) AS s`;
    const [totals = []] = await select(
      `SELECT count(*) - count(v), count(DISTINCT v), min(v), max(v) FROM ${values}`,
    );
    const [nulls, distinct, min = null, max = null] = totals;
    const isUnique = Number(nulls) + Number(distinct) === profiledRows;
    const top = isUnique
      ? []
      : await select(
          `SELECT v, count(*) FROM ${values} WHERE v IS NOT NULL GROUP BY v ORDER BY 2 DESC, 1 LIMIT ${TOP_VALUES}`,
        );
    return {
      nulls: Number(nulls),
      distinct: Number(distinct),
      min,
      max,
      top: top.map(([value = null, count]) => ({ value, count: Number(count) })),
    };
  };

  const profiled: Profile["columns"] = [];
  for (const column of columns) {
    const name = engine.dialect.quoteName(column.name);
    const profile = await profileColumn(name).catch((error: unknown) => {
      // A database may have no min() for a type, as PostgreSQL has none for json, boolean and uuid.
      if (!(error instanceof ToolError) || error.code !== "query_failed") throw error;
      return profileColumn(`CAST(${name} AS text)`);
    });
    profiled.push({ ...column, profile });
  }
  return { rowCount, profiledRows, columns: profiled };
}
