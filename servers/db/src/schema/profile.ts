import { ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { type Cell, cell, type Engine, type Table } from "../sources/engine.ts";

/** A larger table is profiled by its first rows, so that the call ends in seconds. */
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

export async function profileTable(
  engine: Engine,
  table: Table,
  columns: Table["columns"],
  signal: AbortSignal,
): Promise<Profile> {
  const select = async (sql: string): Promise<Cell[][]> => {
    const caps = { offset: 0, maxRows: TOP_VALUES, maxCharacters: MAX_CHARACTERS };
    return (await engine.query({ sql, params: [], ...caps }, signal)).rows;
  };
  const rowCount = Number((await select(`SELECT count(*) FROM ${table.sqlName}`))[0]?.[0]);
  const profiledRows = Math.min(rowCount, Math.floor(MAX_VALUES / table.columns.length));

  const profileOf = async (expression: string): Promise<ColumnProfile> => {
    const values = `(SELECT ${expression} AS v FROM ${table.sqlName} LIMIT ${profiledRows}) AS s`;
    const [[nulls, distinct, min = null, max = null] = []] = await select(
      `SELECT count(*) - count(v), count(DISTINCT v), min(v), max(v) FROM ${values}`,
    );
    const allDiffer = Number(nulls) + Number(distinct) === profiledRows;
    const top = allDiffer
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
    const name = engine.quoteName(column.name);
    const profile = await profileOf(name).catch((error: unknown) => {
      // PostgreSQL has no min() for some types, such as json, boolean and uuid.
      if (!(error instanceof ToolError) || error.code !== "query_failed") throw error;
      return profileOf(`CAST(${name} AS text)`);
    });
    profiled.push({ ...column, profile });
  }
  return { rowCount, profiledRows, columns: profiled };
}
