import type { Plan, Statement } from "../sources/engine.ts";
import type { Dialect, Select } from "../sql/dialect.ts";
import { GuardedEngine } from "../sql/guarded-engine.ts";
import { doubleQuote } from "../sql/tokens.ts";
import { sqliteCatalog } from "./catalog.ts";
import { SqliteDriver } from "./driver.ts";
import { sqliteRules } from "./rules.ts";
import type { RunnerPool } from "./runner.ts";

const dialect: Dialect = {
  name: "SQLite",
  ...sqliteRules,
  catalog: sqliteCatalog,
  quoteName: doubleQuote,
  explain,
  changeCounter: "SELECT total_changes()",
  insertCounter: `
    SELECT total_changes() FROM (SELECT * FROM sqlite_schema UNION ALL SELECT * FROM sqlite_temp_schema)
    WHERE type = 'trigger' AND (sql LIKE '%BEGIN%DELETE%FROM%' OR sql LIKE '%BEGIN%UPDATE%SET%'
      OR sql LIKE '%BEGIN%REPLACE%INTO%') LIMIT 1`,
  replacingTables:
    "SELECT upper(name) FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%CONFLICT%REPLACE%'",
};

/** A SQLite file, reached through a pool of child processes. */
export class SqliteEngine extends GuardedEngine {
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
  const subqueries = namesAfter(/^ *(?:CO-ROUTINE|MATERIALIZE) (.+)/);
  const scanned = namesAfter(
    /^ *SCAN (?!.*(?:CONSTANT ROW|VIRTUAL TABLE|VALUES CLAUSE))(.+?)(?: USING .*| LEFT-JOIN)?$/,
  );
  return { steps, fullScans: scanned.filter((name) => !subqueries.includes(name)) };
}
