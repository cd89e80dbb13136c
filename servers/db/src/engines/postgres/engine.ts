import type { Dialect, Plan, Select } from "../../engine/dialect.ts";
import type { Engine } from "../../engine/engine.ts";
import { SqlEngine } from "../../engine/sql-engine.ts";
import type { Statement } from "../../sql/parameters.ts";
import { doubleQuote, quotedPattern, unquote } from "../../sql/tokens.ts";
import { RemoteDriver } from "../remote/driver.ts";
import type { RemoteSettings } from "../remote/session.ts";
import { postgresCatalog } from "./catalog.ts";
import { inspectScript } from "./inspect.ts";
import { postgresRules } from "./rules.ts";
import { PostgresSession } from "./session.ts";

const FULL_SCAN = new RegExp(String.raw`Seq Scan on (${quotedPattern('"')}|\S+)`);

const dialect: Dialect = {
  name: "PostgreSQL",
  ...postgresRules,
  catalog: postgresCatalog,
  quoteName: doubleQuote,
  explain,
  inspectScript,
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
