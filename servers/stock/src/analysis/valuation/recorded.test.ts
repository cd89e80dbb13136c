import { expect, test } from "vitest";
import { chart, seconds, start } from "../../testing/market.fixture.ts";
import { recordedEdgar, recordedReply } from "../../testing/recorded.fixture.ts";

/** Matches a number that is within 0.1% of `value`. */
const about = (value) => expect.toSatisfy((actual) => Math.abs(actual / value - 1) < 0.001);

async function valuations(host, symbols) {
  const { data } = await host.call("get_valuation", { symbols });
  expect(data.errors).toEqual([]);
  return data.valuations;
}

test("Yahoo's recorded statistics give its own figures, without its mixed units", async (context) => {
  const reply = (name) => recordedReply(context, `yahoo/${name}`);
  const { host, financials } = await start({
    replies: {
      ...Object.fromEntries(
        ["AAPL", "GOOG", "OCDO.L", "BABA"].map((symbol) => [
          `summary/${symbol}`,
          reply(`quoteSummary-${symbol}.json.gz`),
        ]),
      ),
      "summary/QQQ": reply("quoteSummary-QQQ.json"),
      "summary/META": reply("quoteSummary-META-calendar-formatted.json"),
      META: chart({ regularMarketPrice: 700, regularMarketTime: seconds("2025-10-01T20:00Z") }),
      "timeseries/AAPL": (query) =>
        reply(
          `timeseries-AAPL-all-${query.get("type").startsWith("annual") ? "annual" : "quarterly"}.json.gz`,
        ),
      "timeseries/BABA": reply("timeseries-BABA-income-quarterly.json.gz"),
    },
  });
  const [apple, alphabet, ocado, alibaba, fund, meta] = await valuations(host, [
    "AAPL",
    "GOOG",
    "OCDO.L",
    "BABA",
    "QQQ",
    "META",
  ]);
  expect(apple).toMatchObject({
    price: 245.55,
    marketCap: about(3_688_677e6),
    enterpriseValue: about(3_731_694e6),
    priceToEarnings: about(38.91),
    priceToSales: about(9.3205),
    priceToBook: about(55.329),
    evToEbitda: about(27.169),
    freeCashFlowYieldPercent: about((98_299 / 3_688_677) * 100),
    nextEarnings: {
      date: "2025-04-30",
      latestDate: "2025-05-05",
      isEstimate: true,
      epsEstimate: 1.61696,
    },
  });
  expect(alphabet).toMatchObject({
    price: 181.58,
    marketCap: about(2_200_604e6),
    shareCounts: [
      { count: about(5497e6), covers: "shares of this listing" },
      { count: 12_128e6, covers: expect.stringContaining("all classes") },
    ],
  });
  // Yahoo's implied counts for these two are 2% and 7% off its own market values.
  expect([apple.shareCounts.length, alibaba.shareCounts.length]).toEqual([1, 1]);
  expect(ocado).toMatchObject({
    currency: "GBP",
    price: 3.09,
    marketCap: about(2544e6),
    priceToBook: about(1.8525),
    low52Weeks: 2.7,
    shareCounts: [{ count: 823_350_016 }],
  });
  expect(ocado.nextEarnings).toEqual({ date: "2025-02-27", isEstimate: false });
  expect(ocado).not.toHaveProperty("priceToEarnings");
  expect(alibaba).toMatchObject({
    price: 143.75,
    marketCap: about(341_543e6),
    dividendYieldPercent: 1.39,
    trailingYear: { currency: "CNY", revenue: about(981_767e6) },
    nextEarnings: { epsEstimate: about(12.71), epsCurrency: "CNY" },
  });
  for (const figure of ["enterpriseValue", "priceToSales", "priceToBook"]) {
    expect(alibaba).not.toHaveProperty(figure);
  }
  expect(fund).toMatchObject({ expenseRatioPercent: 0.2, priceToEarnings: about(34.29) });
  expect([fund.holdings.length, fund.holdings[0]]).toMatchObject([
    10,
    { symbol: "AAPL", weightPercent: about(9.007) },
  ]);
  expect(fund.basis.at(-1).formula).toContain("50.93% in all");
  expect(meta.nextEarnings).toEqual({
    date: "2025-10-29",
    isEstimate: false,
    epsEstimate: 8.03834,
  });

  const latest = async (symbol, period) => (await financials(symbol, { period })).periods[0];
  expect(await latest("AAPL", "annual")).toMatchObject({
    end: "2024-09-30",
    totalAssets: 364_980e6,
    totalDebt: 106_629e6,
    capitalExpenditure: 9447e6,
    freeCashFlow: 108_807e6,
  });
  expect(await latest("AAPL", "quarterly")).toMatchObject({
    totalAssets: 344_085e6,
    freeCashFlow: 26_995e6,
  });
  expect(await financials("BABA", { period: "quarterly", limit: 1 })).toMatchObject({
    currency: "CNY",
    periods: [{ end: "2023-12-31", revenue: 260_348e6, epsDiluted: 5.68 }],
  });
});

test("Yahoo's recorded quotes stand in where it has no summary", async (context) => {
  const files = {
    AAPL: "AAPL-MSFT",
    MSFT: "AAPL-MSFT",
    "OCDO.L": "OCDO.L",
    SI: "delisted-SI",
    GS2C: "unknown",
  };
  const replies = new Map(
    Object.entries(files).map(([symbol, name]) => [
      symbol,
      recordedReply(context, `yahoo/quote-${name}.json`),
    ]),
  );
  const quote = (query) => replies.get(query.get("symbols"));
  const { host } = await start({ replies: { quote } });
  const { data } = await host.call("get_valuation", { symbols: Object.keys(files) });
  expect(data.valuations).toMatchObject([
    { symbol: "AAPL", price: 269.7 },
    { symbol: "MSFT", price: 541.55, marketCap: 4_025_388_367_872, dividendYieldPercent: 0.67 },
    { currency: "GBP", price: 3.088, marketCap: 2_554_603_520, low52Weeks: 2.7 },
  ]);
  expect(data.errors).toMatchObject([
    { symbol: "SI", code: "not_found" },
    { symbol: "GS2C", code: "not_found" },
  ]);
});

test("a recorded ADR's accounts are converted if there is an exchange rate", async (context) => {
  const rate = {
    instrumentType: "CURRENCY",
    regularMarketPrice: 0.138,
    regularMarketTime: seconds("2025-02-21T21:00Z"),
  };
  const { host } = await start({
    replies: {
      "summary/BABA": recordedReply(context, "yahoo/quoteSummary-BABA.json.gz"),
      "CNYUSD=X": chart(rate),
    },
  });
  expect(await valuations(host, ["BABA"])).toMatchObject([
    {
      priceToSales: about(341_543 / (981_767 * 0.138)),
      enterpriseValue: about(341_543e6 + (264_301e6 - 453_278e6) * 0.138),
      priceToEarnings: about(20.924),
    },
  ]);
});

test("recorded filings give a value for every class, and none for an ADR", async (context) => {
  const at = (price) =>
    chart({ regularMarketPrice: price, regularMarketTime: seconds("2026-06-01T20:00Z") });
  const { host } = await start({
    edgar: recordedEdgar(context),
    replies: {
      getcrumb: { body: "Too Many Requests" },
      AAPL: recordedReply(context, "yahoo/chart-AAPL-6mo.json"),
      ...Object.fromEntries(
        ["GOOG", "GOOGL", "JPM", "JPM-PC", "TSM", "SNOW", "NVDA"].map((symbol) => [
          symbol,
          at(200),
        ]),
      ),
    },
  });
  const [apple, alphabet, bank, preferred, adr, loss, nvidia] = await valuations(host, [
    "AAPL",
    "GOOG",
    "JPM",
    "JPM-PC",
    "TSM",
    "SNOW",
    "NVDA",
  ]);
  expect(apple).toMatchObject({
    marketCap: about(269.7 * 14_681.14e6),
    priceToSales: about((269.7 * 14_681.14) / 435_617),
  });
  expect(alphabet).toMatchObject({
    marketCap: 200 * 12_116e6,
    shareCounts: [{ count: 12_116e6, asOf: "2026-03-31" }],
  });
  expect(adr).toMatchObject({
    shareCounts: [{ count: 25_932_733_242, covers: expect.stringContaining("ordinary shares") }],
    trailingYear: { currency: "TWD", revenue: 2_894_307.7e6 },
  });
  expect(bank).toMatchObject({
    marketCap: 200 * 2_679_511_418,
    priceToSales: about((200 * 2679.5) / 182_447),
  });
  expect(nvidia.priceToSales).toEqual(about((200 * 24_200) / 253_491));
  expect([
    bank.enterpriseValue,
    preferred.marketCap,
    adr.marketCap,
    adr.priceToEarnings,
    loss.priceToEarnings,
  ]).toEqual(Array(5).fill(undefined));
});
