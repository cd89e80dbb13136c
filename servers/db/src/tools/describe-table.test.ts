import { launch } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { createDatabase, openShop } from "../database.fixture.ts";

test("shows columns, keys and indexes", async () => {
  const { host } = await openShop();
  expect((await host.call("describe_table", { table: "ORDERS" })).text).toMatchInlineSnapshot(`
    "The table orders in shop:
    | column | type | notes |
    | --- | --- | --- |
    | id | INTEGER | primary key, not null |
    | customer_id | INTEGER |  |
    | total | REAL |  |
    Foreign key (customer_id) references customers (id)
    Index orders_by_customer (customer_id, (expression))"
  `);
  expect((await host.call("describe_table", { table: "customers" })).data).toMatchObject({
    columns: {
      3: { name: "tier", type: "TEXT", nullable: true, primaryKey: false, default: "'basic'" },
    },
    indexes: [{ columns: ["email"], unique: true }],
  });
  expect((await host.call("describe_table", { table: "big_orders" })).data.kind).toBe("view");
  expect(await host.fail("describe_table", { table: "custmer" })).toMatchObject({
    code: "not_found",
    hint: expect.stringContaining('"customers"'),
  });
});

test("handles composite keys, generated columns and awkward names", async () => {
  const path = createDatabase(`
    CREATE TABLE parent (a, b, PRIMARY KEY (b, a));
    CREATE TABLE "x""; DROP/--" (p, q, twice AS (p * 2), FOREIGN KEY (q, p) REFERENCES parent);
    INSERT INTO "x""; DROP/--" VALUES (4, NULL);
  `);
  const host = await launch("db", { args: [path] });
  const table = 'x"; DROP/--';
  const { data } = await host.call("describe_table", { table });
  expect(data.columns.map(({ name }) => name)).toEqual(["p", "q", "twice"]);
  expect(data.foreignKeys).toEqual([
    { columns: ["q", "p"], references: { table: "parent", columns: ["b", "a"] } },
  ]);
  expect(JSON.parse(await host.read(`db://shop/tables/${encodeURIComponent(table)}`)).rows).toEqual(
    [[4, null, 8]],
  );
});
