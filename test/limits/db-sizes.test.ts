// The limits on the size of a statement and of its result.

import { describe, expect, test } from "vitest";
import { ENDLESS_ROWS, ENGINES, openStore } from "../../servers/db/src/testing/engines.fixture.ts";
import { answer, numbers, PATIENT, rowsOf } from "./db.fixture.ts";
import { MiB, times } from "./support.ts";

const ROOMY = [...PATIENT, "--max-output", "1000000"];
const invalid = (words) => ({ code: "invalid_arguments", message: expect.stringMatching(words) });

describe.for(ENGINES)("%s", (engine) => {
  test("a result has 100 rows by default, and 10,000 at most", async (context) => {
    const { host } = await openStore(context, engine, { args: ROOMY });
    const ask = (maxRows) => answer(host, "query", { sql: ENDLESS_ROWS[engine], maxRows });
    expect(await ask(10_001)).toMatchObject(invalid(/10,?000/));
    expect(await ask()).toMatchObject({ rows: times(100, (n) => [n + 1]), truncated: true });
    expect(await ask(10_000)).toMatchObject({
      rows: times(10_000, (n) => [n + 1]),
      truncated: true,
    });
  });

  test("SQL has 1,000,000 characters and 32,766 parameters", async (context) => {
    const { host, count } = await openStore(context, engine, { args: [...ROOMY, "--write"] });
    const list = `SELECT count(*) FROM orders WHERE id IN (${times(150_000, (n) => n + 101)})`;
    expect(await rowsOf(host, list.replace(")", ")".padEnd(1e6 + 2 - list.length)))).toMatchObject(
      invalid(/1,?000,?000/),
    );
    expect(await rowsOf(host, list.replace(")", ")".padEnd(1e6 + 1 - list.length)))).toEqual([
      [50],
    ]);

    const among = (params) =>
      rowsOf(host, `SELECT count(*) FROM orders WHERE id IN (${params.map(() => "?")})`, params);
    expect(await among(times(32_767, (n) => n + 101))).toMatchObject(invalid(/32,?766/));
    expect(await among(times(32_766, (n) => n + 101))).toEqual([[50]]);

    const sql = times(25_000, (n) => `INSERT INTO orders VALUES (${n + 10_000},1,100);`).join("");
    expect(sql).toHaveLength(1_000_000);
    expect(await answer(host, "execute", { sql })).toMatchObject({ changes: 25_000 });
    expect(await count("orders")).toBe(25_150);
  });

  test("a profile takes 100 columns a call, over 2,000,000 values", async (context) => {
    const table = (name, columns, rows) =>
      `CREATE TABLE ${name} AS SELECT ${times(columns, (n) => `x AS c${n}`)} FROM ${numbers(engine, rows)}`;
    const { host } = await openStore(context, engine, {
      sql: [table("exact", 100, 20_000), table("wider", 101, 20_000)].join(";"),
      args: ROOMY,
    });
    const exact = await answer(host, "describe_table", { table: "exact", profile: true });
    expect([exact.columns.length, exact.profiledRows, exact.next]).toEqual([
      100,
      20_000,
      undefined,
    ]);
    expect(exact.columns[99].profile).toMatchObject({ distinct: 20_000, min: 1, max: 20_000 });
    const wider = await answer(host, "describe_table", { table: "wider", profile: true });
    expect(wider).toMatchObject({ rowCount: 20_000, profiledRows: 19_801, next: { offset: 100 } });
    expect(wider.columns).toHaveLength(100);
  });
});

test("a list has the columns of 500 tables", async (context) => {
  const tables = [...times(500, (n) => `t${n}`), "another"];
  const sql = tables.map((name) => `CREATE TABLE ${name} (x integer)`).join(";");
  const { host } = await openStore(context, "sqlite", { sql, args: ROOMY });
  const list = async (args) => {
    const { tables, note, next } = await answer(host, "list_tables", args);
    return [tables.filter(({ columns }) => columns).length, note ?? next?.offset];
  };
  expect(await list({})).toEqual([0, expect.stringContaining("Columns are left out")]);
  expect(await list({ columns: true })).toEqual([500, 500]);
  expect(await list({ pattern: "t*" })).toEqual([500, undefined]);
});

test("a SQLite query has 1 GiB of memory", async (context) => {
  const { host } = await openStore(context, "sqlite", { args: PATIENT });
  const holding = (mib) => {
    const lengths = times(
      mib / 100,
      (n) => `length(group_concat(hex(zeroblob(${MiB / 2} + 0 * ${n})), ''))`,
    );
    return rowsOf(host, `SELECT ${lengths.join("+")} FROM ${numbers("sqlite", 100)}`);
  };
  expect(await holding(1200)).toMatchObject({ code: "too_large" });
  // SQLite copies each value as it finishes it.
  expect(await holding(400)).toEqual([[400 * MiB]]);
});

test("PostgreSQL sends 256 MiB in one fetch", async (context) => {
  const { host } = await openStore(context, "postgres", { args: PATIENT });
  const value = (mib) => rowsOf(host, `SELECT repeat(repeat('x', ${MiB}), ${mib})`);
  expect(await value(257)).toMatchObject({
    code: "too_large",
    message: expect.stringContaining("256 MiB"),
  });
  expect(await value(255)).toEqual([[expect.stringContaining(`cut from ${255 * MiB} characters`)]]);
});

test("a chart has 8 series and 400 bars", async (context) => {
  const { host } = await openStore(context, "sqlite");
  const chart = (series, rows, type) =>
    answer(host, "chart_query", {
      sql: `SELECT x, ${times(series, (n) => `x * ${n} AS y${n}`)} FROM ${numbers("sqlite", rows)}`,
      type,
    });
  expect(await chart(9, 2, "line")).toMatchObject({ code: "too_large" });
  expect(await chart(1, 401, "bar")).toMatchObject({ code: "too_large" });
  expect(await chart(1, 400, "bar")).toMatchObject({ rowCount: 400 });
  expect(await chart(8, 5000, "line")).toMatchObject({ rowCount: 5000 });
});
