import { expect, test } from "vitest";
import {
  acme,
  companyFacts,
  FY22,
  FY23,
  HALF,
  NINE,
  Q1,
} from "../providers/edgar/edgar.fixture.ts";
import { start } from "../testing/market.fixture.ts";

const NEXT_Q1 = "2023-10-01/2023-12-30";
const SALES = "RevenueFromContractWithCustomerExcludingAssessedTax";
const CASH_FLOW = "NetCashProvidedByUsedInOperatingActivities";

const ACME = acme(
  companyFacts([
    ["10-K", "2022-11-01", { Revenues: { [FY22]: 790 }, NetIncomeLoss: { [FY22]: 70 } }],
    ["10-Q", "2023-02-01", { [SALES]: { [Q1]: 200 }, [CASH_FLOW]: { [Q1]: 30 } }],
    ["10-Q", "2023-05-01", { [SALES]: { [HALF]: 420 }, [CASH_FLOW]: { [HALF]: 75 } }],
    ["10-Q", "2023-08-01", { [SALES]: { [NINE]: 700 }, [CASH_FLOW]: { [NINE]: 100 } }],
    [
      "10-K",
      "2023-11-01",
      {
        [SALES]: { [FY22]: 800, [FY23]: 1000 },
        NetIncomeLoss: { [FY22]: 80, [FY23]: 100 },
        ProfitLoss: { [FY23]: 104 },
        [CASH_FLOW]: { [FY23]: 150 },
        PaymentsToAcquireProductiveAssets: { [FY23]: 40 },
        WeightedAverageNumberOfDilutedSharesOutstanding: { [FY23]: 50, [NINE]: 49 },
        Assets: { "2023-09-30": 5000 },
      },
    ],
    ["DEF 14A", "2024-01-10", { NetIncomeLoss: { [FY23]: 999 } }],
    [
      "10-Q",
      "2024-02-01",
      {
        [SALES]: { [Q1]: 200, [NEXT_Q1]: 260 },
        [CASH_FLOW]: { [NEXT_Q1]: 35, "2023-01-01/2023-12-30": 155 },
      },
    ],
  ]),
);

test("gives years by their dates, restated, with margins, growth and filings", async () => {
  const { host, sec } = await start({ edgar: ACME });
  const { text, data } = await host.call("get_financials", { symbol: "acme" });
  expect(data).toMatchObject({ currency: "USD", source: "edgar" });
  expect(data.periods).toMatchObject([
    {
      end: "2023-09-30",
      revenue: 1000,
      netIncome: 100,
      freeCashFlow: 110,
      netMarginPercent: 10,
      revenueGrowthPercent: 25,
    },
    {
      end: "2022-09-24",
      revenue: 800,
      netIncome: 80,
      filing: { filed: "2022-11-01" },
      restatedIn: { filed: "2023-11-01" },
    },
  ]);
  expect(data.periods[1]).not.toHaveProperty("operatingCashFlow");
  expect(text).toMatchInlineSnapshot(`
    "Acme Corp (ACME): annual statements, in whole units, currency USD. An empty cell is unknown, not zero. Growth is on a year before. Source: edgar.
    | period end | 2023-09-30 | 2022-09-24 |
    | --- | --- | --- |
    | revenue | 1000 | 800 |
    | netIncome | 100 | 80 |
    | operatingCashFlow | 150 |  |
    | capitalExpenditure | 40 |  |
    | dilutedShares | 50 |  |
    | totalAssets | 5000 |  |
    | freeCashFlow | 110 |  |
    | netMarginPercent | 10 | 10 |
    | revenueGrowthPercent | 25 |  |
    | netIncomeGrowthPercent | 25 |  |
    2022-09-25 to 2023-09-30: 10-K of 2023-11-01, https://www.sec.gov/Archives/edgar/data/42/020231101/0-2023-11-01-index.htm
    2021-09-26 to 2022-09-24: 10-K of 2022-11-01, https://www.sec.gov/Archives/edgar/data/42/020221101/0-2022-11-01-index.htm and restated in the 10-K of 2023-11-01, https://www.sec.gov/Archives/edgar/data/42/020231101/0-2023-11-01-index.htm"
  `);
  expect(sec.requests.map(({ headers }) => headers["user-agent"])).toEqual(
    Array(2).fill("Zoe Tester zoe@example.com"),
  );
});

test("derives quarters and trailing years from running totals, but no balance or share count", async () => {
  const { financials } = await start({ edgar: ACME });
  const { periods } = await financials("ACME", { period: "quarterly", limit: 5 });
  expect(periods).toMatchObject([
    { end: "2023-12-30", revenue: 260, revenueGrowthPercent: 30, derived: [] },
    {
      start: "2023-07-02",
      end: "2023-09-30",
      revenue: 300,
      operatingCashFlow: 50,
      totalAssets: 5000,
      derived: ["revenue", "operatingCashFlow"],
    },
    { revenue: 280, operatingCashFlow: 25 },
    { revenue: 220, operatingCashFlow: 45 },
    { revenue: 200, operatingCashFlow: 30, derived: [] },
  ]);
  expect(periods[1]).not.toHaveProperty("dilutedShares");
  // The concept that the company no longer uses would give 790.
  expect((await financials("ACME", { period: "ttm", limit: 2 })).periods).toMatchObject([
    {
      start: "2023-01-01",
      end: "2023-12-30",
      revenue: 1060,
      operatingCashFlow: 155,
      derived: ["revenue"],
    },
    { end: "2023-09-30", revenue: 1000, derived: [] },
  ]);
});

test("without SEC_USER_AGENT, says how to set it and serves what Yahoo has", async () => {
  const series = (type, raw, asOfDate = "2024-02-29", currencyCode = "GBP") => ({
    meta: { type: [type] },
    [type]: [null, { asOfDate, currencyCode, reportedValue: { raw } }],
  });
  const result = [
    series("trailingTotalRevenue", 500),
    series("trailingCapitalExpenditure", -20),
    series("quarterlyTotalAssets", 900),
    series("trailingNetIncome", 7, "2020-02-29", "EUR"),
    { meta: { type: ["trailingGrossProfit"] } },
  ];
  const statements = { json: { timeseries: { result } } };
  const { sec, financials } = await start({
    replies: { "timeseries/ACME": statements, "timeseries/ACME.L": statements },
  });
  const american = await financials("ACME", { period: "ttm" });
  expect(american).toMatchObject({ source: "yahoo", currency: "GBP" });
  expect(american.periods).toEqual([
    { end: "2024-02-29", revenue: 500, capitalExpenditure: 20, totalAssets: 900, derived: [] },
  ]);
  expect(american.notes.at(-1)).toContain("set the environment variable SEC_USER_AGENT");
  expect((await financials("ACME.L", { period: "ttm" })).notes.join()).not.toContain("SEC");
  expect(sec.requests).toEqual([]);
});

test("continues a cut list of periods", async () => {
  const { host } = await start({ edgar: ACME, args: ["--max-output", "1200"] });
  const pages = await host.pages("get_financials", { symbol: "ACME", period: "quarterly" });
  expect(pages.length).toBeGreaterThan(1);
  expect(pages.flatMap(({ data }) => data.periods.map(({ revenue }) => revenue))).toEqual([
    260, 300, 280, 220,
  ]);
});
