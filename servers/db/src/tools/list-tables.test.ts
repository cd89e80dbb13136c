import { existsSync } from "node:fs";
import { join } from "node:path";
import { launch, tempFolder } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { createDatabase, openShop } from "../database.fixture.ts";

test("lists every source, and reports the one that cannot be read", async () => {
  const notes = createDatabase(
    "CREATE VIRTUAL TABLE notes USING fts5(body); CREATE TABLE sqlite1 (id INTEGER PRIMARY KEY AUTOINCREMENT)",
  );
  const { host } = await openShop(`docs=${notes}`, "gone=/no/such.db");
  expect((await host.call("list_tables")).text).toMatchInlineSnapshot(`
    "Source shop:
    - big_orders (view)
    - customers
    - orders
    Source docs:
    - notes
    - sqlite1
    Source gone failed: The database /no/such.db does not exist."
  `);
  expect((await host.fail("query", { sql: "SELECT 1" })).hint).toBe(
    'Set "source" to one of: shop, docs, gone.',
  );
  expect((await host.fail("list_tables", { source: "shp" })).code).toBe("not_found");
});

test("filters by part of a name or by a pattern", async () => {
  const { host } = await openShop();
  const names = async (pattern) =>
    (await host.call("list_tables", { pattern })).data.tables.map(({ name }) => name);
  expect(await names("ORDER")).toEqual(["big_orders", "orders"]);
  expect(await names("order*")).toEqual(["orders"]);
  expect(await names("%t%ers")).toEqual(["customers"]);
  expect(await names("orders*s")).toEqual([]);
});

test("pages through 2,000 tables", async () => {
  const sql = Array.from({ length: 2000 }, (_, index) => `CREATE TABLE t${index} (x);`).join("");
  const host = await launch("db", { args: [createDatabase(`BEGIN; ${sql} COMMIT`)] });
  const pages = await host.pages("list_tables", {});
  expect(new Set(pages.flatMap(({ data }) => data.tables.map(({ name }) => name))).size).toBe(2000);
});

test("says what is wrong with a source, and creates nothing", async () => {
  const folder = tempFolder({ "prices.db": "date,price\n2026-01-02,3\n" });
  const missing = join(folder, "typo.db");
  const host = await launch("db", {
    env: { MCP_DB_SOURCES: `${missing},${join(folder, "prices.db")},dir=${folder}` },
  });
  expect(await host.fail("list_tables", { source: "typo" })).toMatchObject({
    code: "not_found",
    message: `The database ${missing} does not exist.`,
  });
  expect((await host.fail("list_tables", { source: "prices" })).code).toBe("unsupported");
  expect((await host.fail("list_tables", { source: "dir" })).code).toBe("unsupported");
  expect(existsSync(missing)).toBe(false);
  expect((await (await launch("db")).fail("list_tables")).code).toBe("not_configured");
});

test("does not start on a URL or on two sources of one name, and shows no password", async () => {
  const start = (...args) => launch("db", { args, client: "sdk-v1" });
  await expect(start("postgres://app:hunter2@localhost/shop")).rejects.toThrow(
    "postgres://app:[redacted]@localhost/shop is a URL",
  );
  await expect(start("a/shop.db", "b/shop.db")).rejects.toThrow('Two sources are called "shop"');
});
