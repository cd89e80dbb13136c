import { expect, test } from "vitest";
import { ENGINES, openStore } from "../testing/engines.fixture.ts";

test.for(ENGINES)("%s: points out full scans, and runs nothing", async (engine, context) => {
  const { host, count } = await openStore(context, engine);
  const explain = (sql, params) => host.call("explain", { sql, params });
  const { data, text } = await explain("SELECT * FROM orders AS o WHERE total = ?", [7]);
  expect(data.fullScans).toEqual(["orders"]);
  expect(text).toMatch(/.\nFull scan of: orders\./);
  expect((await explain("EXPLAIN SELECT * FROM orders WHERE id = 7;")).data.fullScans).toEqual([]);
  const grouped =
    "WITH sums AS (SELECT total, count(*) AS n FROM orders GROUP BY total) SELECT max(n) FROM sums";
  expect((await explain(grouped)).data.fullScans).toEqual(["orders"]);

  expect((await host.fail("explain", { sql: "SELECT * FROM ordrs" })).hint).toContain('"orders"');
  for (const sql of ["ANALYZE DELETE FROM orders", "SELECT 1; DELETE FROM orders", "EXPLAIN"]) {
    expect((await host.fail("explain", { sql })).code, sql).toMatch(
      /query_failed|permission_denied/,
    );
  }
  expect(await count("orders")).toBe(150);
});
