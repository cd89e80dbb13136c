import { expect, test } from "vitest";
import { start } from "../../testing/market.fixture.ts";
import { acme, companyFacts, FY22, FY23, NINE } from "./edgar.fixture.ts";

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
  // Subtracting nine months before the split from the year after the split would give -3.6.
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

test("a foreign company's revenue in dollars is shown until the revenue is restated", async () => {
  const year = (period, revenue, dollars) => ({
    Revenues: { [period]: revenue },
    NetIncomeLoss: { [period]: 1 },
    "Revenues USD": { [period]: dollars },
  });
  const FY21 = "2020-09-27/2021-09-25";
  const reports = [
    ["20-F", "2021-11-01", year(FY21, 700, 70)],
    ["20-F", "2022-11-01", year(FY22, 800, 81)],
    [
      "20-F",
      "2023-11-01",
      { ...year(FY23, 900, 92), Revenues: { [FY21]: 700, [FY22]: 600, [FY23]: 900 } },
    ],
  ];
  const { financials } = await start({ edgar: acme(companyFacts(reports, { currency: "TWD" })) });
  const { periods } = await financials("ACME");
  expect(periods.map(({ revenueInUsd }) => revenueInUsd)).toEqual([92, undefined, 70]);
});

test("a revenue from before a change of currency is no translation", async () => {
  const reports = [
    ["20-F", "2022-11-01", { "Revenues USD": { [FY22]: 100 } }],
    ["20-F", "2023-11-01", { Revenues: { [FY22]: 90, [FY23]: 95 } }],
  ];
  const { financials } = await start({ edgar: acme(companyFacts(reports, { currency: "EUR" })) });
  const { periods } = await financials("ACME");
  expect(periods[1].revenue).toBe(90);
  expect(periods[1]).not.toHaveProperty("revenueInUsd");
});
