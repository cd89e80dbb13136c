import type { Dialect, Plan, Select } from "../../engine/dialect.ts";
import type { Engine } from "../../engine/engine.ts";
import { SqlEngine } from "../../engine/sql-engine.ts";
import type { Statement } from "../../sql/parameters.ts";
import { RemoteDriver } from "../remote/driver.ts";
import type { RemoteSettings } from "../remote/session.ts";
import { mysqlCatalog, quoteName } from "./catalog.ts";
import { inspectScript } from "./inspect.ts";
import { mysqlRules } from "./rules.ts";
import { MysqlSession } from "./session.ts";

export function createEngine(settings: RemoteSettings): Engine {
  const hasDatabase = settings.address.database !== undefined;
  const dialect: Dialect = {
    name: "MySQL",
    ...mysqlRules,
    catalog: mysqlCatalog(hasDatabase),
    quoteName,
    explain,
    inspectScript,
  };
  return new SqlEngine(dialect, new RemoteDriver(settings, () => MysqlSession.open(settings)));
}

async function explain(select: Select, { sql, params }: Statement): Promise<Plan> {
  const { columns, rows } = await select({ sql: `EXPLAIN FORMAT=TRADITIONAL ${sql}`, params });
  const steps = rows.map(
    (row) => new Map(columns.map(({ name }, index) => [name, String(row[index] ?? "")])),
  );
  return {
    steps: steps.map((step) =>
      [...step].flatMap(([name, value]) => (value ? `${name}=${value}` : [])).join(" "),
    ),
    // The type "index" means a scan of a whole index. A name in angle brackets is not a table.
    fullScans: steps
      .filter((step) => step.get("type") === "ALL" || step.get("type") === "index")
      .flatMap((step) => step.get("table") ?? [])
      .filter((table) => !table.startsWith("<")),
  };
}
