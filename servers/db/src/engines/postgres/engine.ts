import type { Dialect, Plan, Select } from "../../engine/dialect.ts";
import type { Transaction } from "../../engine/driver.ts";
import { fillsTable, type SideEffectRecorder, type Step } from "../../engine/effects.ts";
import type { Engine } from "../../engine/engine.ts";
import { SqlEngine } from "../../engine/sql-engine.ts";
import type { Statement } from "../../sql/parameters.ts";
import { doubleQuote, quotedPattern, unquote } from "../../sql/tokens.ts";
import { RemoteDriver } from "../remote/driver.ts";
import type { RemoteSettings } from "../remote/session.ts";
import { postgresCatalog } from "./catalog.ts";
import { postgresRules } from "./rules.ts";
import { PostgresSession } from "./session.ts";

const FULL_SCAN = new RegExp(String.raw`Seq Scan on (${quotedPattern('"')}|\S+)`);

/**
 * Each row has an id of a table's storage, and the table's name. DROP and TRUNCATE end that
 * storage.
 */
const TABLE_STORAGE = `
    SELECT oid || '/' || relfilenode, relname FROM pg_class
    WHERE relkind = 'r' AND relpersistence <> 't' AND oid >= 16384 ORDER BY relname`;

const dialect: Dialect = {
  name: "PostgreSQL",
  ...postgresRules,
  catalog: postgresCatalog,
  quoteName: doubleQuote,
  explain,
  changeCounter: `
    SELECT coalesce(sum(pg_stat_get_xact_tuples_updated(oid) + pg_stat_get_xact_tuples_deleted(oid)), 0)
    FROM pg_class WHERE relkind = 'r' AND relnamespace <> 'pg_catalog'::regnamespace`,
  sideEffectMonitors: [monitorDroppedTables],
};

export function createEngine(settings: RemoteSettings): Engine {
  return new SqlEngine(dialect, new RemoteDriver(settings, () => PostgresSession.open(settings)));
}

async function explain(select: Select, { sql, params }: Statement): Promise<Plan> {
  const { rows } = await select({ sql: `EXPLAIN (COSTS) ${sql}`, params });
  const steps = rows.map(([line]) => String(line));
  return {
    steps,
    fullScans: steps.flatMap((step) => FULL_SCAN.exec(step)?.[1] ?? []).map(unquote),
  };
}

/** A function can drop or truncate a table, and the change counter does not show that. */
async function monitorDroppedTables(
  step: Step,
  transaction: Transaction,
): Promise<SideEffectRecorder | undefined> {
  if (step.intent.kind !== "change" && !fillsTable(step)) return undefined;
  const before = (await transaction.probe(TABLE_STORAGE)) ?? [];
  return async (first): Promise<void> => {
    const after = new Set((await transaction.probe(TABLE_STORAGE))?.map(([storage]) => storage));
    first.droppedTables = before.flatMap(([storage, name]) =>
      after.has(storage) ? [] : String(name),
    );
  };
}
