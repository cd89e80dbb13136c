import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { start, ZONES } from "../../testing/market.fixture.ts";

const RECORDINGS = {
  "company_tickers.json": "company_tickers",
  "CIK0001318605.json": "submissions-TSLA",
  "companyfacts/CIK0000320193.json": "companyfacts-AAPL",
  "companyfacts/CIK0001045810.json": "companyfacts-NVDA",
  "companyfacts/CIK0001640147.json": "companyfacts-SNOW",
  "companyfacts/CIK0001997711.json": "companyfacts-LPA-ifrs",
};

test.for(ZONES)("recorded statements and filings in %s", async (TZ, context) => {
  const replies = Object.entries(RECORDINGS).map(([path, name]) => {
    const body = readFileSync(referenceFile(context, `stock/edgar/${name}.json.gz`));
    return [path, { body, headers: { "content-encoding": "gzip" } }];
  });
  const { host, financials } = await start({ edgar: Object.fromEntries(replies), env: { TZ } });
  const periods = async (symbol, period, limit) =>
    (await financials(symbol, { period, limit })).periods;

  const apple = await periods("AAPL", "annual", 17);
  expect([...apple.slice(0, 3), apple.at(-1)]).toMatchObject([
    { revenue: 416_161e6, netIncome: 112_010e6, netMarginPercent: expect.closeTo(26.92, 1) },
    { revenue: 391_035e6, netIncome: 93_736e6 },
    { end: "2023-09-30", revenue: 383_285e6 },
    { end: "2009-09-26", netIncome: 8235e6, restatedIn: { form: "10-K/A" } },
  ]);
  expect(await periods("AAPL", "quarterly", 4)).toMatchObject([
    { end: "2025-12-27" },
    { revenue: 102_466e6, derived: expect.arrayContaining(["revenue"]) },
    {},
    { operatingCashFlow: 23_952e6, derived: expect.arrayContaining(["operatingCashFlow"]) },
  ]);
  expect(await periods("AAPL", "ttm", 1)).toMatchObject([
    { end: "2025-12-27", revenue: 435_617e6 },
  ]);

  const nvidia = await periods("NVDA", "annual", 20);
  expect(nvidia.slice(0, 5)).toMatchObject([
    { end: "2026-01-25", revenue: 215_938e6, netIncome: 120_067e6, capitalExpenditure: 6042e6 },
    { revenue: 130_497e6, netIncome: 72_880e6 },
    { epsDiluted: 1.19 },
    { epsDiluted: 0.17 },
    { epsDiluted: 0.385, derived: ["epsDiluted", "dilutedShares"] },
  ]);
  // Its oldest share counts were filed in thousands.
  expect(nvidia.at(-1)).not.toHaveProperty("dilutedShares");
  expect(await periods("NVDA", "ttm", 1)).toMatchObject([
    { end: "2026-04-26", revenue: 253_491e6 },
  ]);
  expect(await periods("SNOW", "annual", 1)).toMatchObject([
    { end: "2025-01-31", revenue: 3_626_396_000, netIncome: -1_285_640_000 },
  ]);
  expect(await periods("LPA", "annual", 1)).toMatchObject([
    { end: "2024-12-31", revenue: 43_862_372, netIncome: -29_285_428 },
  ]);

  const { data } = await host.call("get_filings", { symbol: "TSLA", form: "10-K", limit: 1 });
  expect(data.filings).toMatchObject([{ accession: "0001628280-26-003952", filed: "2026-01-29" }]);
  for (const [query, symbol] of Object.entries({
    Nvidia: "NVDA",
    apple: "AAPL",
    "BRK.B": "BRK-B",
  })) {
    expect((await host.call("search_symbols", { query })).data.results[0].symbol).toBe(symbol);
  }
});
