import { expect, test } from "vitest";
import { start, ZONES } from "../../testing/market.fixture.ts";
import { recordedEdgar } from "../../testing/recorded.fixture.ts";

test.for(ZONES)("recorded statements and filings in %s", async (TZ, context) => {
  const { host, financials } = await start({ edgar: recordedEdgar(context), env: { TZ } });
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
    { epsDiluted: 0.385, derived: expect.arrayContaining(["epsDiluted", "dilutedShares"]) },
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

test("Apple's recorded list has both its annual reports and an insider's form", async (context) => {
  const { host } = await start({ edgar: recordedEdgar(context) });
  const accessions = async (args) =>
    (await host.call("get_filings", { symbol: "AAPL", ...args })).data.filings.map(
      ({ accession }) => accession,
    );
  expect(await accessions({ form: "10-K", limit: 2 })).toEqual([
    "0000320193-25-000079",
    "0000320193-24-000123",
  ]);
  expect(await accessions({ form: "4", start: "2022-05-01", end: "2022-05-31" })).toContain(
    "0000320193-22-000061",
  );
  const { data } = await host.call("get_filings", { symbol: "TSLA", form: "10-K/A", limit: 1 });
  expect(data.filings).toMatchObject([{ accession: "0001104659-25-042659" }]);
});

test("a recorded bank, landlord, ADR and company with several share classes", async (context) => {
  const { financials } = await start({ edgar: recordedEdgar(context) });
  const latest = async (symbol, period) => (await financials(symbol, { period })).periods[0];
  expect(await latest("JPM", "annual")).toMatchObject({ end: "2025-12-31", revenue: 182_447e6 });
  expect(await latest("JPM", "quarterly")).toMatchObject({
    end: "2026-03-31",
    totalAssets: 4_900_475e6,
  });
  expect(await latest("GOOGL", "quarterly")).toMatchObject({
    end: "2026-03-31",
    revenue: 109_896e6,
  });
  expect((await financials("TSM")).currency).toBe("TWD");
  // Its long-term debt is bank loans of 31,824.4 million and bonds of 926,604.5 million.
  expect(await latest("TSM", "annual")).toMatchObject({
    revenue: 2_894_307.7e6,
    revenueInUsd: 88_268e6,
    longTermDebt: 958_428.9e6,
  });
  // Yahoo's 106,629 million for the same day is the independent figure.
  expect((await financials("AAPL")).periods[1].totalDebt).toBe(106_629e6);
  expect(await latest("LPA", "annual")).not.toHaveProperty("capitalExpenditure");
});

test("every period of every recorded company meets the accounting identities", async (context) => {
  const { host } = await start({ edgar: recordedEdgar(context) });
  const load = async (symbol, period) =>
    (await host.pages("get_financials", { symbol, period, limit: 100 })).flatMap(
      ({ data }) => data.periods,
    );
  const misses = [];
  let count = 0;
  const check = (name, total, ...parts) => {
    const gap = Math.abs(parts.reduce((sum, part) => sum + part) / total - 1);
    if (!Number.isNaN(gap)) count += 1;
    if (gap > 0.005) misses.push(`${name}: ${gap.toFixed(3)}`);
  };
  for (const symbol of ["AAPL", "NVDA", "SNOW", "GOOGL", "JPM", "TSM", "LPA"]) {
    const years = await load(symbol, "annual");
    const quarters = ["TSM", "LPA"].includes(symbol) ? [] : await load(symbol, "quarterly");
    for (const period of [...years, ...quarters]) {
      const name = `${symbol} ${period.start}/${period.end}`;
      check(`${name} revenue`, period.revenue, period.costOfRevenue, period.grossProfit);
      check(
        `${name} assets`,
        period.totalAssets,
        period.totalLiabilities,
        period.equity,
        period.minorityInterest ?? 0,
      );
      expect(period.totalDebt < period.longTermDebt, name).toBe(false);
    }
    for (const { start, end, revenue } of years) {
      const inside = quarters.filter((quarter) => quarter.end > start && quarter.end <= end);
      if (inside.length === 4)
        check(`${symbol} ${end} quarters`, revenue, ...inside.map((quarter) => quarter.revenue));
    }
  }
  // On these days the company also had temporary equity, which is neither a liability nor equity.
  const temporaryEquity = /^(NVDA .*\/2016-0[157]-\d\d|SNOW .*\/2020-01-31) assets/;
  expect(misses.filter((miss) => !temporaryEquity.test(miss))).toEqual([]);
  expect(count).toBeGreaterThan(400);
});
