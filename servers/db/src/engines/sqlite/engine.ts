import type { Dialect, Plan, Select } from "../../engine/dialect.ts";
import type { Transaction } from "../../engine/driver.ts";
import {
  type SideEffectRecorder,
  type Step,
  sumDirectChanges,
  sumLastColumn,
} from "../../engine/effects.ts";
import { SqlEngine } from "../../engine/sql-engine.ts";
import { assignedColumns } from "../../sql/intent.ts";
import type { Statement } from "../../sql/parameters.ts";
import { doubleQuote, normalizeName } from "../../sql/tokens.ts";
import { sqliteCatalog } from "./catalog.ts";
import { SqliteDriver } from "./driver.ts";
import { sqliteRules } from "./rules.ts";
import type { RunnerPool } from "./runner.ts";

/**
 * This counter has no row unless a trigger can update or delete, so plain inserts are not measured.
 */
const INSERT_COUNTER = `
    SELECT total_changes() FROM (SELECT * FROM sqlite_schema UNION ALL SELECT * FROM sqlite_temp_schema)
    WHERE type = 'trigger' AND (sql LIKE '%BEGIN%DELETE%FROM%' OR sql LIKE '%BEGIN%UPDATE%SET%'
      OR sql LIKE '%BEGIN%REPLACE%INTO%') LIMIT 1`;

const TABLES_WITH_REPLACE_RULE =
  "SELECT upper(name) FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%CONFLICT%REPLACE%'";

const dialect: Dialect = {
  name: "SQLite",
  ...sqliteRules,
  catalog: sqliteCatalog,
  quoteName: doubleQuote,
  explain,
  changeCounter: "SELECT total_changes()",
  insertCounter: INSERT_COUNTER,
  sideEffectMonitors: [monitorReplacedRows],
};

/** The engine for one SQLite file. */
export class SqliteEngine extends SqlEngine {
  constructor(path: string, pool: RunnerPool) {
    super(dialect, new SqliteDriver(path, pool));
  }
}

async function explain(select: Select, { sql, params }: Statement): Promise<Plan> {
  const { rows } = await select({ sql: `EXPLAIN QUERY PLAN ${sql}`, params });
  const depths = new Map<unknown, number>();
  const steps = rows.map(([id, parent, , detail]) => {
    const depth = (depths.get(parent) ?? -1) + 1;
    depths.set(id, depth);
    return `${"  ".repeat(depth)}${detail}`;
  });
  const namesAfter = (pattern: RegExp): string[] =>
    steps.flatMap((step) => pattern.exec(step)?.[1] ?? []);
  // The plan also says SCAN for a subquery, which is not a table.
  const subqueries = namesAfter(/^ *(?:CO-ROUTINE|MATERIALIZE) (.+)/);
  const scanned = namesAfter(
    /^ *SCAN (?!.*(?:CONSTANT ROW|VIRTUAL TABLE|VALUES CLAUSE))(.+?)(?: USING .*| LEFT-JOIN)?$/,
  );
  return { steps, fullScans: scanned.filter((name) => !subqueries.includes(name)) };
}

/**
 * `total_changes()` misses the rows that a table's `ON CONFLICT REPLACE` rule deletes, so such a
 * table is counted before and after.
 */
async function monitorReplacedRows(
  step: Step,
  transaction: Transaction,
): Promise<SideEffectRecorder | undefined> {
  const { intent } = step;
  const isUpdate = intent.kind === "change" && !intent.isUpsert && assignedColumns(step).length > 0;
  const table = (intent.kind === "insert" || isUpdate) && intent.table;
  if (!table) return undefined;
  const names = (await transaction.probe(TABLES_WITH_REPLACE_RULE)) ?? [];
  if (!names.some(([name]) => String(name).toUpperCase() === normalizeName(table)))
    return undefined;
  const countTable = async (): Promise<number> =>
    sumLastColumn(await transaction.probe(`SELECT count(*) FROM ${table}`)) ?? 0;
  const before = await countTable();
  return async (first, effects): Promise<void> => {
    const inserted = isUpdate ? 0 : sumDirectChanges(effects);
    const replaced = before + inserted - (await countTable());
    first.indirectChanges = Math.max(first.indirectChanges ?? 0, replaced);
  };
}
