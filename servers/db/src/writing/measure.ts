// Counts the rows that each statement changes. A statement that can be rolled back is run and
// measured. For any other, a query estimates the count.
import { ToolError } from "@org/mcp-shared";
import type { Dialect, Select } from "../engine/dialect.ts";
import type { Transaction } from "../engine/driver.ts";
import { type Effect, type Step, sumLastColumn } from "../engine/effects.ts";
import type { Cell } from "../sql/cells.ts";
import { buildCountQuery } from "../sql/intent.ts";

/** Updating or deleting more rows than this needs the user's confirmation. */
export const MAX_UNCONFIRMED_ROWS = 100;

type RunCount = (sql: string, params?: Cell[]) => Promise<number | undefined>;

/** Runs a step, and counts the rows that it changes or destroys. */
export async function measure(
  step: Step,
  transaction: Transaction,
  dialect: Dialect,
): Promise<Effect> {
  const count: RunCount = async (sql) => sumLastColumn(await transaction.probe(sql));
  const { intent } = step;
  if (intent.kind !== "change") {
    const droppedRows = intent.kind === "drop" ? await countTableRows(intent.tables, count) : 0;
    const reported = await transaction.run(step);
    return { step, ran: true, changes: intent.kind === "insert" ? reported : droppedRows };
  }
  const size = await countIfSmall(intent.table, count);
  const before = (await count(dialect.changeCounter)) ?? 0;
  const reported = await transaction.run(step);
  const counted = ((await count(dialect.changeCounter)) ?? 0) - before;
  const all = Math.max(counted, reported);
  // A statement that ends in SELECT reports no count, even if its WITH clause deletes.
  const changes = reported || (intent.table ? all : 0);
  // The count of an upsert includes the rows that it inserts.
  const added =
    intent.isUpsert && size
      ? ((await count(`SELECT count(*) FROM ${intent.table}`)) ?? 0) - size
      : 0;
  return {
    step,
    ran: true,
    changes,
    indirectChanges: all - changes,
    isEveryRow: coversTable(intent.isUpsert ? Math.min(counted, changes - added) : changes, size),
  };
}

/** Counts what `steps` would change, without running them. `earlier` are the steps before them. */
export async function estimate(
  steps: readonly Step[],
  earlier: readonly Step[],
  select: Select,
): Promise<Effect[]> {
  const count: RunCount = async (sql, params = []) => {
    try {
      return sumLastColumn((await select({ sql, params })).rows);
    } catch (error) {
      if (error instanceof ToolError && !error.retryable) return undefined;
      throw error;
    }
  };
  const altersRows = ({ intent }: Step): boolean => intent.kind !== "other";
  // After a step that changes rows, a query no longer sees what the next steps will see.
  let isStale = earlier.some(altersRows);
  const effects: Effect[] = [];
  for (const step of steps) {
    const { intent, params } = step;
    const effect: Effect = { step, ran: false, changes: intent.kind === "other" ? 0 : undefined };
    const matching = intent.kind === "change" && !isStale && buildCountQuery(step);
    if (intent.kind === "drop") effect.changes = await countTableRows(intent.tables, count);
    if (matching) {
      effect.changes = await count(
        matching.sql,
        params.slice(params.length - matching.placeholders),
      );
      effect.isEveryRow = coversTable(effect.changes ?? 0, await countIfSmall(intent.table, count));
    }
    effects.push(effect);
    isStale ||= altersRows(step);
  }
  return effects;
}

async function countTableRows(
  tables: readonly string[],
  count: RunCount,
): Promise<number | undefined> {
  let total: number | undefined;
  for (const table of tables) {
    const rows = await count(`SELECT count(*) FROM ${table}`);
    if (rows !== undefined) total = (total ?? 0) + rows;
  }
  return total;
}

/**
 * Returns a table's row count if it is at most `MAX_UNCONFIRMED_ROWS`. A change to every row of
 * such a table needs confirmation too.
 */
async function countIfSmall(
  table: string | undefined,
  count: RunCount,
): Promise<number | undefined> {
  if (table === undefined) return undefined;
  const size = await count(
    `SELECT count(*) FROM (SELECT 1 FROM ${table} LIMIT ${MAX_UNCONFIRMED_ROWS + 1}) AS first_rows`,
  );
  return size !== undefined && size <= MAX_UNCONFIRMED_ROWS ? size : undefined;
}

function coversTable(changes: number, size: number | undefined): boolean {
  return size !== undefined && size > 0 && changes >= size;
}
