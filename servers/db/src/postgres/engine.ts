import { RemoteDriver } from "../remote/driver.ts";
import type { RemoteSettings } from "../remote/session.ts";
import type { Engine, Plan, Statement } from "../sources/engine.ts";
import type { Dialect, Select } from "../sql/dialect.ts";
import { GuardedEngine } from "../sql/guarded-engine.ts";
import { doubleQuote, quoted, unquote } from "../sql/tokens.ts";
import { postgresCatalog } from "./catalog.ts";
import { postgresRules } from "./rules.ts";
import { PostgresSession } from "./session.ts";

const FULL_SCAN = new RegExp(String.raw`Seq Scan on (${quoted('"')}|\S+)`);

const dialect: Dialect = {
  name: "PostgreSQL",
  ...postgresRules,
  catalog: postgresCatalog,
  quoteName: doubleQuote,
  explain,
  changeCounter: `
    SELECT coalesce(sum(pg_stat_get_xact_tuples_updated(oid) + pg_stat_get_xact_tuples_deleted(oid)), 0)
    FROM pg_class WHERE relkind = 'r' AND relnamespace <> 'pg_catalog'::regnamespace`,
  tableStorage: `
    SELECT oid || '/' || relfilenode, relname FROM pg_class
    WHERE relkind = 'r' AND relpersistence <> 't' AND oid >= 16384 ORDER BY relname`,
};

export function createEngine(settings: RemoteSettings): Engine {
  return new GuardedEngine(
    dialect,
    new RemoteDriver(settings, () => PostgresSession.open(settings)),
  );
}

async function explain(select: Select, { sql, params }: Statement): Promise<Plan> {
  const { rows } = await select({ sql: `EXPLAIN (COSTS) ${sql}`, params });
  const steps = rows.map(([line]) => String(line));
  return {
    steps,
    fullScans: steps.flatMap((step) => FULL_SCAN.exec(step)?.[1] ?? []).map(unquote),
  };
}
