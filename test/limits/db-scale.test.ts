// Every tool at ten times its usual input. The expected values follow from how the rows are made.

import { statSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@org/mcp-shared/testing";
import { describe, expect, test } from "vitest";
import { ENGINES, openStore } from "../../servers/db/src/testing/engines.fixture.ts";
import { answer, numbers, PATIENT, rowsOf, serve, sumTo, writePieces } from "./db.fixture.ts";
import { times } from "./support.ts";

const ROWS = { sqlite: 10_000_000, postgres: 2_000_000, mysql: 2_000_000, files: 3_000_000 };

/** For a table `sales` whose `id` counts from 1, and whose `shop` is the last digit of that. */
async function expectEveryReadToWork(host, count) {
  expect(await rowsOf(host, "SELECT count(*), max(id), count(DISTINCT shop) FROM sales")).toEqual([
    [count, count, 10],
  ]);
  const last = { sql: "SELECT id FROM sales ORDER BY id", offset: count - 1 };
  expect(await answer(host, "query", last)).toMatchObject({ rows: [[count]], truncated: false });

  const profile = await answer(host, "describe_table", { table: "sales", profile: true });
  expect(profile.rowCount).toBe(count);
  expect(profile.columns[1].profile).toMatchObject({ nulls: 0, distinct: 10, min: 0, max: 9 });

  const sql = "SELECT shop, count(*) AS n FROM sales GROUP BY shop ORDER BY shop";
  expect((await answer(host, "explain", { sql })).fullScans).toEqual(["sales"]);
  expect((await answer(host, "chart_query", { sql })).rows).toEqual(
    times(10, (n) => [n, count / 10]),
  );

  const saved = await answer(host, "export_query", {
    sql: "SELECT shop FROM sales",
    path: "t.csv",
  });
  expect([saved.rowCount, statSync(saved.path).size]).toEqual([
    count,
    Buffer.byteLength("\ufeffshop\r\n") + count * "0\r\n".length,
  ]);
}

describe.for(ENGINES)("%s", (engine) => {
  test(`a table of ${ROWS[engine]} rows`, async (context) => {
    const { host, count } = await openStore(context, engine, {
      sql: `CREATE TABLE sales (id integer PRIMARY KEY, shop integer);
        INSERT INTO sales SELECT x, x % 10 FROM ${numbers(engine, ROWS[engine])}`,
      args: [...PATIENT, "--write"],
    });
    await expectEveryReadToWork(host, ROWS[engine]);

    const sql = "DELETE FROM sales WHERE shop = 3";
    const changes = ROWS[engine] / 10;
    expect((await answer(host, "execute", { sql })).message).toContain(`changes ${changes} rows`);
    expect(await answer(host, "execute", { sql, confirm: true })).toMatchObject({ changes });
    expect(await count("sales")).toBe(ROWS[engine] - changes);
  });

  test("5,000 tables", async (context) => {
    const { host, run } = await openStore(context, engine, {
      sql: "CREATE TABLE last (y integer)",
      args: [...PATIENT, "--write"],
    });
    const storage = engine === "mysql" ? "ENGINE = MEMORY" : "";
    // PostgreSQL has too few locks to create them all in one transaction.
    for (const part of times(5, Number)) {
      const sql = times(1000, (n) => `CREATE TABLE t${part * 1000 + n} (x integer) ${storage}`);
      await (engine === "sqlite"
        ? host.call("execute", { sql: sql.join(";") })
        : run(sql.join(";")));
    }
    const pages = await host.pages("list_tables", { pattern: "t*", columns: true });
    const tables = pages
      .flatMap(({ data }) => data.tables)
      .filter(({ columns }) => /^x int/i.test(columns));
    expect(new Set(tables.map(({ name }) => name)).size).toBe(5000);
    expect((await answer(host, "describe_table", { table: "t4999" })).columns).toHaveLength(1);
    expect((await rowsOf(host, "SELECT * FROM lsat")).hint).toContain('"last"');
    expect((await host.read("db://store/schema")).match(/CREATE TABLE/g)).toHaveLength(5001);
    expect(await answer(host, "execute", { sql: "INSERT INTO last VALUES (1)" })).toMatchObject({
      changes: 1,
    });
  });

  test("1,000 calls at once", async (context) => {
    const { host } = await openStore(context, engine, { args: PATIENT });
    const totals = times(1000, (n) =>
      rowsOf(host, "SELECT total FROM orders WHERE id = ?", [(n % 150) + 1]),
    );
    expect(await Promise.all(totals)).toEqual(times(1000, (n) => [[n % 150]]));
  });
});

test(`a CSV file of ${ROWS.files} rows`, async () => {
  const path = join(tempFolder(), "sales.csv");
  const piece = (n) => `${n};${n % 10};${(n % 28) + 1}.01.2024;Customer ${n}\n`;
  writePieces(path, { start: "id;shop;day;name\n", count: ROWS.files, piece });
  const host = await serve(path);
  await expectEveryReadToWork(host, ROWS.files);
  expect(await rowsOf(host, "SELECT sum(id), max(day) FROM sales")).toEqual([
    [sumTo(ROWS.files), "2024-01-28"],
  ]);
});

test("a JSON Lines file of 1,000,000 records", async () => {
  const path = join(tempFolder(), "sales.jsonl");
  writePieces(path, {
    count: 1e6,
    piece: (id) => `${JSON.stringify({ id, shop: id % 10, tags: [id] })}\n`,
  });
  expect(await rowsOf(await serve(path), "SELECT sum(tags ->> 0) FROM sales")).toEqual([
    [sumTo(1e6)],
  ]);
});
