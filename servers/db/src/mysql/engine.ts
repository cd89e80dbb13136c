import { RemoteDriver } from "../remote/driver.ts";
import type { RemoteSettings } from "../remote/session.ts";
import type { Engine, Plan, Statement } from "../sources/engine.ts";
import type { Dialect, Select } from "../sql/dialect.ts";
import { GuardedEngine } from "../sql/guarded-engine.ts";
import { cascadeQueries, lastingNames, mysqlCatalog } from "./catalog.ts";
import { mysqlRules } from "./rules.ts";
import { MysqlSession } from "./session.ts";

export function createEngine(settings: RemoteSettings): Engine {
  const hasDatabase = settings.address.database !== undefined;
  const dialect: Dialect = {
    name: "MySQL",
    ...mysqlRules,
    catalog: mysqlCatalog(hasDatabase),
    quoteName: (name) => `\`${name.replaceAll("`", "``")}\``,
    explain,
    changeCounter:
      "SHOW SESSION STATUS WHERE variable_name IN ('Handler_update', 'Handler_delete')",
    ...cascadeQueries(hasDatabase),
    lastingNames,
  };
  return new GuardedEngine(dialect, new RemoteDriver(settings, () => MysqlSession.open(settings)));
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
    // "index" reads a whole index. A name in angle brackets is an intermediate result.
    fullScans: steps
      .filter((step) => step.get("type") === "ALL" || step.get("type") === "index")
      .flatMap((step) => step.get("table") ?? [])
      .filter((table) => !table.startsWith("<")),
  };
}
