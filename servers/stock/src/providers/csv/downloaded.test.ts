import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { start, ZONES } from "../../testing/market.fixture.ts";

test.for(ZONES)("real downloads give their known values in %s", async (TZ, context) => {
  const args = ["--csv-dir", referenceFile(context, "stock/csv")];
  const { host, history } = await start({ args, env: { TZ } });
  const compare = async (symbols, window) =>
    (await host.call("compare_stocks", { symbols, ...window })).data.stocks;
  for (const [symbol, days] of Object.entries({ AAPL: 3379, SPY: 2519, INTC: 2335 })) {
    expect((await history(symbol, { range: "max" })).dailyBars).toBe(days);
  }
  for (const [symbol, plain, adjusted] of [
    ["AAPL", 46.11, 48.46],
    ["SPY", 19.38, 21.71],
  ]) {
    expect(
      (await history(symbol, { start: "2016-12-30", end: "2017-12-29" })).summary,
    ).toMatchObject({
      changePercent: expect.closeTo(plain, 2),
      adjustedChangePercent: expect.closeTo(adjusted, 2),
    });
  }
  expect(await compare(["AAPL", "SPY"], { start: "2016-12-30", end: "2017-12-29" })).toMatchObject([
    { totalReturnPercent: expect.closeTo(48.46, 2) },
    { totalReturnPercent: expect.closeTo(21.71, 2) },
  ]);
  expect(await compare(["AAPL"], { range: "max" })).toMatchObject([
    {
      maxDrawdownPercent: expect.closeTo(-60.87, 2),
      drawdownPeak: "2007-12-28",
      drawdownTrough: "2009-01-20",
    },
  ]);
  expect((await host.fail("compare_stocks", { symbols: ["SPY", "INTC"] })).message).toContain(
    "this window has 0",
  );

  const nulls = await history("EURGBP-null-row");
  expect([nulls.totalBars, nulls.notes[0]]).toEqual([5, expect.stringContaining("2019-09-11")]);
  const mixed = await history("AET.L-100x-error");
  expect(mixed.bars.at(-1)).toMatchObject({ date: "2022-06-06", close: 0.1455 });
  expect(mixed.bars.map(({ close }) => close)).toContain(14.55);
  expect(mixed.notes[0]).toContain("100-fold on 2022-05-09, 2022-05-20");
});

test("five layouts of the same days agree", async (context) => {
  const folder = referenceFile(context, "stock/csv/layouts");
  const names = readdirSync(folder);
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]));
  const { history } = await start({ files });
  const pricesOf = async (symbol) =>
    (await history(symbol)).bars.map(({ volume: _, ...prices }) => prices);
  const expected = await pricesOf("stooq");
  expect([names.length, expected.length]).toEqual([5, 30]);
  expect(expected.at(-1)).toMatchObject({ date: "2018-01-19", close: 178.46 });
  for (const name of names) expect(await pricesOf(name.split(".")[0]), name).toEqual(expected);
});
