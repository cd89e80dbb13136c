import { expect, test } from "vitest";
import { acme, companyFacts } from "../edgar/edgar.fixture.ts";
import { start } from "../market.fixture.ts";

const [FY22, FY23] = ["2021-09-26/2022-09-24", "2022-09-25/2023-09-30"];
const [Q1, HALF, NINE] = ["2022-12-31", "2023-04-01", "2023-07-01"].map(
  (end) => `2022-09-25/${end}`,
);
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
    "Acme Corp (ACME): annual statements, in whole USD. An empty cell is unknown, not zero. Growth is on a year before. Source: edgar.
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
  // The concept that was abandoned would give 790.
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

test("puts earnings per share on one basis across a split, or flags the break", async () => {
  const FY21 = "2020-09-27/2021-09-25";
  const report = (filed, years, hasShares) => {
    const column = (pick) =>
      Object.fromEntries(Object.entries(years).map(([year, eps]) => [year, pick(eps)]));
    const shares = { WeightedAverageNumberOfDilutedSharesOutstanding: column((eps) => 1000 / eps) };
    return [
      "10-K",
      filed,
      {
        NetIncomeLoss: column(() => 1000),
        EarningsPerShareDiluted: column((eps) => eps),
        ...(hasShares && shares),
      },
    ];
  };
  const filer = (hasShares) =>
    companyFacts([
      report("2022-11-01", { [FY21]: 5, [FY22]: 4 }, hasShares),
      report("2023-08-01", { [NINE]: 4 }, hasShares),
      report("2023-11-01", { [FY22]: 0.4, [FY23]: 0.4 }, hasShares),
    ]);
  const { financials } = await start({
    edgar: acme(filer(true), { "companyfacts/CIK0000000044.json": filer(false) }),
  });
  const rebased = await financials("ACME");
  expect(rebased.periods.map(({ epsDiluted }) => epsDiluted)).toEqual([0.4, 0.4, 0.5]);
  expect(rebased.periods[2]).toMatchObject({
    dilutedShares: 2000,
    derived: ["epsDiluted", "dilutedShares"],
  });
  expect(rebased.notes).toEqual([expect.stringContaining("10-for-1")]);

  expect((await financials("ROAD")).notes).toEqual([
    expect.stringMatching(/12.5-fold between 2021-09-25 and 2022-09-24/),
  ]);
  // The year after the split, less nine months before it, would be -3.6.
  expect((await financials("ROAD", { period: "quarterly" })).periods[0]).not.toHaveProperty(
    "epsDiluted",
  );
});

test("warns when a quarter is derived from a restated year", async () => {
  const facts = companyFacts([
    ["10-Q", "2023-08-01", { Revenues: { [NINE]: 700 } }],
    ["10-K", "2023-11-01", { Revenues: { [FY23]: 1000 } }],
    ["10-K/A", "2024-03-01", { Revenues: { [FY23]: 900 } }],
  ]);
  const { financials } = await start({ edgar: acme(facts) });
  expect(await financials("ACME", { period: "quarterly" })).toMatchObject({
    periods: [{ revenue: 200, restatedIn: { form: "10-K/A" } }],
    notes: [expect.stringContaining("For 2023-09-30, the company restated")],
  });
});

test("reads an IFRS filer in its own currency, and keeps a total over its part", async () => {
  const facts = companyFacts(
    [
      [
        "20-F",
        "2022-12-01",
        { Revenue: { [FY22]: 90 }, RevenueFromContractsWithCustomers: { [FY22]: 9 } },
      ],
      [
        "20-F",
        "2023-12-01",
        {
          Revenue: { [FY23]: 100 },
          "Revenue USD": { [FY23]: 3 },
          RevenueFromContractsWithCustomers: { [FY22]: 9 },
          ProfitLoss: { [FY23]: -7 },
          ProfitLossAttributableToOwnersOfParent: { [FY23]: -8 },
        },
      ],
    ],
    { taxonomy: "ifrs-full", currency: "TWD" },
  );
  const { host, financials } = await start({ edgar: acme(facts) });
  expect(await financials("ACME")).toMatchObject({
    currency: "TWD",
    periods: [{ revenue: 100, netIncome: -8 }, { revenue: 90 }],
  });
  expect(
    (await host.fail("get_financials", { symbol: "ACME", period: "quarterly" })).message,
  ).toContain("files no quarterly figures");
  for (const symbol of ["ROAD", "NOPE"]) {
    expect((await host.fail("get_financials", { symbol })).code).toBe("not_found");
  }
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
