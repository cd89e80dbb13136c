// Counts what each statement does: by running it, or by asking where it cannot be taken back.
import { ToolError } from "@org/mcp-shared";
import type { Cell } from "../sources/engine.ts";
import type { Dialect, Select, Transaction } from "../sql/dialect.ts";
import { matchingRows } from "./intent.ts";
import type { Step } from "./steps.ts";

/** Updating or deleting more rows than this needs the user's consent. */
export const MAX_UNCONFIRMED_ROWS = 100;

export interface Effect {
  step: Step;
  ran: boolean;
  /** Unknown for some statements that have not run, and for a drop of no table. */
  changes: number | undefined;
  indirectChanges?: number;
  isEveryRow?: boolean;
  /** The tables that code which it called has dropped or truncated. */
  lostTables?: string[];
  /** Whether it cascades to rows that cannot be counted. */
  mayCascade?: boolean;
}

export function rowsOf({ changes = 0, indirectChanges = 0 }: Effect): number {
  return changes + indirectChanges;
}

type Count = (sql: string, params?: Cell[]) => Promise<number | undefined>;

/** Runs a step, and counts the rows that it changes or destroys. */
export async function measure(
  step: Step,
  transaction: Transaction,
  dialect: Dialect,
): Promise<Effect> {
  const count: Count = async (sql) => sumOf(await transaction.probe(sql));
  const { intent } = step;
  if (intent.kind !== "change") {
    const lost = intent.kind === "drop" ? await rowsIn(intent.tables, count) : 0;
    const reported = await transaction.run(step);
    return { step, ran: true, changes: intent.kind === "insert" ? reported : lost };
  }
  const size = await smallSize(intent.table, count);
  const before = (await count(dialect.changeCounter)) ?? 0;
  const reported = await transaction.run(step);
  const counted = ((await count(dialect.changeCounter)) ?? 0) - before;
  const all = Math.max(counted, reported);
  // A statement that ends in SELECT reports no count, even if its WITH clause deletes.
  const changes = reported || (intent.table ? all : 0);
  // An upsert counts its new rows too.
  const added =
    intent.isUpsert && size
      ? ((await count(`SELECT count(*) FROM ${intent.table}`)) ?? 0) - size
      : 0;
  return {
    step,
    ran: true,
    changes,
    indirectChanges: all - changes,
    isEveryRow: covers(intent.isUpsert ? Math.min(counted, changes - added) : changes, size),
  };
}

/** Counts what steps would do without running them. `earlier` are the steps that come before. */
export async function estimate(
  steps: readonly Step[],
  earlier: readonly Step[],
  select: Select,
): Promise<Effect[]> {
  const count: Count = async (sql, params = []) => {
    try {
      return sumOf((await select({ sql, params })).rows);
    } catch (error) {
      if (error instanceof ToolError && !error.retryable) return undefined;
      throw error;
    }
  };
  const altersRows = ({ intent }: Step): boolean => intent.kind !== "other";
  let isStale = earlier.some(altersRows);
  const effects: Effect[] = [];
  for (const step of steps) {
    const { intent, params } = step;
    const effect: Effect = { step, ran: false, changes: intent.kind === "other" ? 0 : undefined };
    const matching = intent.kind === "change" && !isStale && matchingRows(step);
    if (intent.kind === "drop") effect.changes = await rowsIn(intent.tables, count);
    if (matching) {
      effect.changes = await count(
        matching.sql,
        params.slice(params.length - matching.placeholders),
      );
      effect.isEveryRow = covers(effect.changes ?? 0, await smallSize(intent.table, count));
    }
    effects.push(effect);
    isStale ||= altersRows(step);
  }
  return effects;
}

async function rowsIn(tables: readonly string[], count: Count): Promise<number | undefined> {
  let total: number | undefined;
  for (const table of tables) {
    const rows = await count(`SELECT count(*) FROM ${table}`);
    if (rows !== undefined) total = (total ?? 0) + rows;
  }
  return total;
}

/** A table's size, if it is so small that a change to all of it would otherwise pass unasked. */
async function smallSize(table: string | undefined, count: Count): Promise<number | undefined> {
  if (table === undefined) return undefined;
  const size = await count(
    `SELECT count(*) FROM (SELECT 1 FROM ${table} LIMIT ${MAX_UNCONFIRMED_ROWS + 1}) AS first_rows`,
  );
  return size !== undefined && size <= MAX_UNCONFIRMED_ROWS ? size : undefined;
}

function covers(changes: number, size: number | undefined): boolean {
  return size !== undefined && size > 0 && changes >= size;
}

export function sumOf(rows: Cell[][] | undefined): number | undefined {
  return rows?.reduce((sum, row) => sum + Number(row.at(-1)), 0);
}
