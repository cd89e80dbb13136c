import { expect, test } from "vitest";
import { addDays } from "../market/calendar.ts";
import { acme, companyFacts, FY23 } from "../providers/edgar/edgar.fixture.ts";
import { chart, seconds, start } from "../testing/market.fixture.ts";

const END = "2023-09-30";
const REFUSED = { getcrumb: { status: 429, body: "Too Many Requests" } };

/** A year of weekly closes from `price` − 10 up to `price`, which is the close of 2023-12-01. */
function prices(price, meta = {}, events = undefined) {
  const weeks = Array.from({ length: 53 }, (_, week) => [
    `${addDays("2022-12-02", week * 7)}T21:00Z`,
    week < 52 ? price - 10 : price,
  ]);
  const time = {
    regularMarketPrice: price,
    regularMarketTime: seconds("2023-12-01T21:00Z"),
    previousClose: price,
  };
  return chart({ instrumentType: "EQUITY", ...time, ...meta }, Object.fromEntries(weeks), events);
}

function filer(changes = {}, form = "10-K") {
  const figures = {
    Revenues: { [FY23]: 2500 },
    NetIncomeLoss: { [FY23]: 250 },
    EarningsPerShareDiluted: { [FY23]: 2.5 },
    OperatingIncomeLoss: { [FY23]: 400 },
    DepreciationDepletionAndAmortization: { [FY23]: 100 },
    NetCashProvidedByUsedInOperatingActivities: { [FY23]: 300 },
    PaymentsToAcquirePropertyPlantAndEquipment: { [FY23]: 100 },
    PaymentsOfDividends: { [FY23]: 50 },
    CashAndCashEquivalentsAtCarryingValue: { [END]: 200 },
    LongTermDebtNoncurrent: { [END]: 700 },
    StockholdersEquity: { [END]: 1000 },
    EntityCommonStockSharesOutstanding: { "2023-10-20": 100 },
    ...changes,
  };
  return companyFacts([[form, "2023-11-01", figures]]);
}

const summary = (modules) => ({ json: { quoteSummary: { result: [modules] } } });
const valuationOf = async (host, symbol) =>
  (await host.call("get_valuation", { symbols: [symbol] })).data.valuations[0];
const reasonFor = ({ withheld }, name) => withheld.find(({ figure }) => figure === name)?.reason;

test("values a US filer from prices and EDGAR alone while Yahoo refuses the handshake", async () => {
  const { host, yahoo, quote } = await start({
    edgar: acme(filer()),
    replies: { ...REFUSED, ACME: prices(50), ROAD: prices(20) },
  });
  expect(
    (await host.call("get_valuation", { symbols: ["ACME", "NOPE"] })).text,
  ).toMatchInlineSnapshot(`
    "|  | ACME |
    | --- | --- |
    | currency | USD |
    | price | 50 |
    | marketCap | 5000 |
    | enterpriseValue | 5500 |
    | priceToEarnings | 20 |
    | priceToSales | 2 |
    | priceToBook | 5 |
    | evToEbitda | 11 |
    | freeCashFlowYieldPercent | 4 |
    | dividendYieldPercent | 1 |
    | low52Weeks | 38 |
    | high52Weeks | 52 |

    ACME:
    - 100 common shares from the cover of the 10-K (edgar, 2023-10-20).
    - The year to 2023-09-30, in USD: revenue 2500, net income 250 (edgar).
    - price: the latest price (yahoo, 2023-12-01T16:00:00-05:00).
    - marketCap: price × 100 shares from the cover of the 10-K (edgar, 2023-10-20).
    - enterpriseValue: marketCap + debt 700 − cash 200 (edgar, 2023-09-30).
    - priceToEarnings: price / a year's diluted EPS 2.5 (edgar, 2023-09-30).
    - priceToSales: marketCap / a year's revenue 2500 (edgar, 2023-09-30).
    - priceToBook: marketCap / common equity 1000 (edgar, 2023-09-30).
    - evToEbitda: enterpriseValue / a year's EBITDA 500 (edgar, 2023-09-30).
    - freeCashFlowYieldPercent: a year's operating cash flow less capital expenditure 200 / marketCap (edgar, 2023-09-30).
    - dividendYieldPercent: a year's dividends paid 50 / marketCap (edgar, 2023-09-30).
    - low52Weeks: the lowest price in a year (yahoo, 2023-12-01).
    - high52Weeks: the highest price in a year (yahoo, 2023-12-01).
    - No nextEarnings. Yahoo gave no session. Requests to yahoo are being rate limited.
    NOPE: not_found. Yahoo has no prices for NOPE: it is unknown or delisted. Find the ticker with search_symbols. Outside the US add the exchange, as in VOD.L or SAP.DE."
  `);
  await valuationOf(host, "ACME");
  expect(yahoo.requests.filter(({ url }) => url.pathname.endsWith("getcrumb"))).toHaveLength(1);
  expect((await quote("ROAD")).price).toBe(20);
});

test("counts a split since the report, and withholds what the filings cannot give", async () => {
  const splits = { 1: { date: seconds("2023-11-15T15:00Z"), numerator: 2, denominator: 1 } };
  const byClass = {
    EntityCommonStockSharesOutstanding: {},
    CommonStockSharesOutstanding: { [END]: 100 },
  };
  const filers = {
    SPLIT: filer(),
    LOSS: filer({ NetIncomeLoss: { [FY23]: -250 }, EarningsPerShareDiluted: { [FY23]: -2.5 } }),
    ADR: filer({}, "20-F"),
    HIDDEN: filer({ EntityPublicFloat: { "2023-03-31": 400 } }),
    HALF: filer({ EntityCommonStockSharesOutstanding: { "2023-10-20": 45 } }),
    OLD: filer({ EntityCommonStockSharesOutstanding: { "2011-10-20": 100 } }),
    BANK: filer({
      OperatingIncomeLoss: {},
      Assets: { [END]: 10_000 },
      Liabilities: { [END]: 9000 },
    }),
    "TWO-B": filer(byClass),
  };
  const tickers = Object.keys(filers).map((ticker, cik_str) => ({
    cik_str,
    ticker,
    title: ticker,
  }));
  tickers.push({ ...tickers[0], ticker: "NOTE" }, { ...tickers[7], ticker: "TWO-A" });
  const { host } = await start({
    edgar: {
      "company_tickers.json": { json: { ...tickers } },
      ...Object.fromEntries(
        Object.values(filers).map((facts, cik) => [`companyfacts/CIK000000000${cik}.json`, facts]),
      ),
    },
    replies: {
      ...REFUSED,
      ...Object.fromEntries(tickers.map(({ ticker }) => [ticker, prices(50)])),
      SPLIT: prices(25, {}, { splits }),
      "TWO-A": prices(75_000),
    },
  });
  expect(await valuationOf(host, "SPLIT")).toMatchObject({
    marketCap: 5000,
    priceToEarnings: 20,
    shareCounts: [{ count: 100, covers: expect.stringContaining("before splits") }],
  });
  expect((await valuationOf(host, "HIDDEN")).shareCounts[0].covers).toContain("may not be");
  for (const [symbol, figure, reason] of [
    ["LOSS", "priceToEarnings", "on a loss"],
    ["ADR", "priceToEarnings", "ordinary shares"],
    ["HIDDEN", "marketCap", "public float"],
    ["HALF", "marketCap", "does not fit the 100"],
    ["OLD", "marketCap", "only by class"],
    ["BANK", "enterpriseValue", "bank"],
    ["TWO-B", "marketCap", "TWO-A trades at 75000"],
    ["NOTE", "marketCap", "not the common stock"],
  ]) {
    const valuation = await valuationOf(host, symbol);
    expect(valuation, symbol).not.toHaveProperty(figure);
    expect(reasonFor(valuation, figure), symbol).toContain(reason);
  }
});

test("turns pence into pounds, converts foreign accounts, and renews a rejected crumb", async () => {
  const company = (financialCurrency) =>
    summary({
      price: {
        currency: "GBp",
        regularMarketPrice: 500,
        regularMarketTime: seconds("2023-12-01T16:00Z"),
        marketCap: { raw: 5000 },
      },
      defaultKeyStatistics: { mostRecentQuarter: seconds(END), trailingEps: 0.25, bookValue: {} },
      financialData: { financialCurrency, totalRevenue: 2000 },
    });
  const crumbs = ["new", "old"];
  const { host, yahoo } = await start({
    replies: {
      getcrumb: () => ({ body: crumbs.pop() }),
      "summary/OIL.L": (query) => (query.get("crumb") === "new" ? company("USD") : { status: 401 }),
      "summary/PENCE.L": summary({
        price: {
          currency: "GBp",
          regularMarketPrice: 500,
          regularMarketTime: seconds(END),
          marketCap: 500_000,
        },
        defaultKeyStatistics: {
          mostRecentQuarter: seconds(END),
          sharesOutstanding: 1000,
          trailingEps: 25,
          netIncomeToCommon: 250,
        },
        financialData: { financialCurrency: "GBP" },
      }),
      "summary/TEA.L": company("INR"),
      "USDGBP=X": prices(0.8, { instrumentType: "CURRENCY", currency: "GBP" }),
    },
  });
  expect(await valuationOf(host, "OIL.L")).toMatchObject({
    currency: "GBP",
    price: 5,
    marketCap: 5000,
    priceToEarnings: 20,
    priceToSales: 3.125,
  });
  const tea = await valuationOf(host, "TEA.L");
  expect([tea.priceToSales, tea.notes.at(-1)]).toEqual([
    undefined,
    expect.stringContaining("accounts are in INR"),
  ]);
  const asked = yahoo.requests.filter(({ url }) => /getcrumb|quoteSummary/.test(url.pathname));
  expect(asked.map(({ headers }) => headers.cookie)).toEqual(Array(5).fill("A3=session"));
  expect(await valuationOf(host, "PENCE.L")).toMatchObject({
    marketCap: 5000,
    priceToEarnings: 20,
  });
});

test("Yahoo's quote stands in for a missing summary, and each share count says what it covers", async () => {
  const regularMarketTime = seconds("2023-12-01T21:00Z");
  const price = { currency: "USD", regularMarketPrice: 10, regularMarketTime, marketCap: 3000 };
  const quote = {
    ...price,
    symbol: "BARE",
    dividendYield: 2,
    earningsTimestampStart: seconds("2024-01-30"),
  };
  const fund = { ...price, symbol: "FUND", quoteType: "ETF", netAssets: 900, netExpenseRatio: 0.2 };
  const classes = (impliedSharesOutstanding) =>
    summary({ price, defaultKeyStatistics: { sharesOutstanding: 100, impliedSharesOutstanding } });
  const { host } = await start({
    edgar: acme(filer({ EarningsPerShareDiluted: { [FY23]: 12.5 } }, "20-F")),
    replies: {
      quote: (query) =>
        query.get("symbols") === "TYPO"
          ? { status: 401 }
          : { json: { quoteResponse: { result: [quote, fund] } } },
      "summary/ONE": summary({ price, defaultKeyStatistics: { sharesOutstanding: 290 } }),
      "summary/ACME": classes(300),
      "summary/STALE": classes(330),
    },
  });
  expect((await host.fail("get_valuation", { symbols: ["TYPO"] })).code).toBe("not_found");
  expect(await valuationOf(host, "FUND")).toMatchObject({
    netAssets: 900,
    expenseRatioPercent: 0.2,
  });
  expect(await valuationOf(host, "BARE")).toMatchObject({
    notes: expect.arrayContaining([expect.stringContaining("its quote was used")]),
    marketCap: 3000,
    dividendYieldPercent: 2,
    nextEarnings: { date: "2024-01-30" },
  });
  expect((await valuationOf(host, "ACME")).shareCounts).toMatchObject([
    {
      count: 100,
      covers:
        "ordinary shares from the cover of the 20-F, which may not be the shares that this price is for",
      source: "edgar",
    },
    { count: 100, covers: "shares of this listing", source: "yahoo" },
    { count: 300, covers: "shares of all classes, in units of this listing" },
  ]);
  expect((await valuationOf(host, "STALE")).shareCounts).toMatchObject([
    { count: 100 },
    { count: 300 },
  ]);
  expect((await valuationOf(host, "ONE")).shareCounts).toMatchObject([{ count: 290 }]);
});

test("a year's dividends count no regular payment twice", async () => {
  const paying = (count, gap) => {
    const dates = Array.from({ length: count }, (_, index) =>
      seconds(`${addDays("2023-12-01", (index + 1 - count) * gap)}T14:30Z`),
    );
    return prices(
      100,
      {},
      { dividends: Object.fromEntries(dates.map((date) => [date, { date, amount: 1 }])) },
    );
  };
  const replies = {
    FIVE: paying(5, 91),
    YEAR: paying(2, 357),
    HALF: paying(2, 245),
    WEEK: paying(52, 7),
  };
  const { host } = await start({ replies: { ...REFUSED, ...replies } });
  const { data } = await host.call("get_valuation", { symbols: Object.keys(replies) });
  expect(data.valuations.map(({ dividendYieldPercent }) => dividendYieldPercent)).toEqual([
    4, 1, 2, 52,
  ]);
});
