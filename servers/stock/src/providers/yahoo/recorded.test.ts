import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { start, ZONES } from "../../testing/market.fixture.ts";

const RECORDINGS = {
  SPLIT: "AAPL-1d-split-dividend",
  AAPL: "AAPL-6mo",
  NVDA: "NVDA-1d-split",
  MSFT: "MSFT-1d-dividends",
  TSLA: "TSLA-1d-13y",
  "OCDO.L": "OCDO.L-1d-pence",
  "BTC-USD": "BTC-USD-1d",
  "WSU.DE": "WSU.DE-1d-null-bar",
  "GS2C.DE": "GS2C.DE-5d-nulls-live",
  "INR=X": "INR=X-1d-null-midnight",
  MINUTES: "AAPL-1m-extra-last-bar",
  PREPOST: "TSLA-30m-prepost",
  WEEKEND: "AAPL-1m-empty-weekend",
  VFINX: "VFINX-max-coarsened",
  NOPE: "unknown-symbol.404",
};

function replay(context, TZ) {
  const replies = Object.entries(RECORDINGS).map(([symbol, name]) => {
    const body = readFileSync(referenceFile(context, `stock/yahoo/chart-${name}.json`));
    return [symbol, { status: name.endsWith("404") ? 404 : 200, body }];
  });
  return start({ replies: Object.fromEntries(replies), env: { TZ } });
}

test.for(ZONES)("recorded histories in %s", async (TZ, context) => {
  const { host, history } = await replay(context, TZ);
  const allBars = async (symbol, args) =>
    (await host.pages("get_history", { symbol, ...args })).flatMap(({ data }) => data.bars);

  const split = await history("SPLIT", { start: "2020-08-31", end: "2020-11-06" });
  expect(split.bars).toHaveLength(49);
  expect(split.bars.at(-1)).toMatchObject({ close: 118.69, adjClose: expect.closeTo(115.934, 3) });
  expect(split.events).toEqual([
    { date: "2020-08-31", type: "split", ratio: 4 },
    { date: "2020-11-06", type: "dividend", amount: 0.205 },
  ]);
  expect((await history("AAPL", { range: "6mo" })).bars).toHaveLength(127);

  const nvda = await history("NVDA");
  expect(nvda.totalBars).toBe(252);
  expect(nvda.bars.filter(({ date }) => /2021-07-(19|20)/.test(date))).toMatchObject([
    { close: expect.closeTo(18.78, 3) },
    { close: expect.closeTo(18.612, 3) },
  ]);
  expect(nvda.events).toContainEqual({ date: "2021-07-20", type: "split", ratio: 4 });
  const msft = await history("MSFT");
  expect(msft.totalBars).toBe(252);
  expect(msft.events).toHaveLength(4);
  expect(msft.summary).toMatchObject({ dividendsPerShare: 2.3, last: { close: 308.26 } });

  const tesla = await allBars("TSLA", { range: "max", interval: "1d" });
  expect(new Set(tesla.map(({ date }) => date)).size).toBe(3303);
  expect(tesla.at(-1)).toMatchObject({ date: "2023-08-11", close: 242.65 });

  expect(await history("TSLA", { range: "max" })).toMatchObject({
    interval: "1mo",
    dailyBars: 3303,
    summary: { last: { date: "2023-08-11", close: 242.65 } },
  });

  const ocado = await history("OCDO.L");
  expect(ocado).toMatchObject({ currency: "GBp", bars: [{ close: 1259.5 }] });
  expect(ocado.notes[0]).toContain("1259.5 GBp is GBP 12.595");
  expect((await history("BTC-USD")).bars.at(-1).date).toBe("2020-01-03");
  expect((await history("BTC-USD", { start: "2020-01-01", end: "2020-01-02" })).totalBars).toBe(2);
  const washtec = await history("WSU.DE");
  expect([washtec.totalBars, washtec.notes[0]]).toEqual([2, expect.stringContaining("2023-08-07")]);
  const live = await history("GS2C.DE");
  expect(live.bars.map(({ close }) => close)).toEqual([22.39, 22.695, 23.065]);
  expect(live.notes.join()).toMatch(/2025-09-29, 2025-09-30.*unfinished/);
  expect((await history("INR=X")).bars.map(({ date }) => date)).toEqual([
    "2017-07-10",
    "2017-07-12",
    "2017-07-13",
  ]);

  const oneDay = { interval: "1m", start: "2024-10-02", end: "2024-10-02" };
  expect(await allBars("MINUTES", oneDay)).toHaveLength(389);
  expect((await history("MINUTES", oneDay)).notes[0]).toContain("2024-10-02T11:15");
  const extended = await history("PREPOST", { interval: "30m" });
  expect(extended.bars).toHaveLength(30);
  expect(extended.bars[0]).toMatchObject({ date: "2021-11-22T04:00:00-05:00", volume: 0 });
  expect((await history("WEEKEND", { interval: "1m" })).notes[0]).toContain("no trading");

  const fund = await history("VFINX", { range: "max" });
  expect(fund.interval).toBe("3mo");
  expect(fund.notes.at(-1)).toContain("3mo bars");
  expect(fund.events[0]).toEqual({ date: "1980-06-27", type: "dividend", amount: 0.16 });
  expect(fund.events.map(({ type }) => type)).toContain("capitalGain");
  expect((await host.fail("get_history", { symbol: "NOPE" })).code).toBe("not_found");
});

test.for(ZONES)("recorded quotes in %s", async (TZ, context) => {
  const { quote } = await replay(context, TZ);
  expect(await quote("AAPL")).toMatchObject({ price: 269.7, change: 0.7, changePercent: 0.2602 });
  expect(await quote("MINUTES")).toMatchObject({ price: 225.67, previousClose: 226.78 });
  expect(await quote("GS2C.DE")).toMatchObject({
    price: 23.065,
    previousClose: 22.695,
    previousCloseDate: "2025-09-26",
  });
  expect(await quote("OCDO.L")).toMatchObject({ price: 305.3, currency: "GBp" });
  // In this recording, the bars end three years before the latest price.
  const nvda = await quote("NVDA");
  expect([nvda.price, nvda.change]).toEqual([134.43, undefined]);
});

test("a recorded reply with closes alone is a history too", async (context) => {
  const file = readFileSync(referenceFile(context, "stock/yahoo/spark-v7-AAPL.json"));
  const result = JSON.parse(file).spark.result[0].response;
  const { history, quote } = await start({ replies: { AAPL: { json: { chart: { result } } } } });
  expect((await history("AAPL", { range: "5d" })).bars.at(-1).close).toBe(132.54);
  expect((await quote("AAPL")).price).toBe(132.54);
});

test.for(ZONES)("recorded searches, news and statements in %s", async (TZ, context) => {
  const recorded = (name) => ({
    body: readFileSync(referenceFile(context, `stock/yahoo/${name}.json`)),
  });
  const searches = {
    AAPL: recorded("search-AAPL"),
    apple: recorded("search-apple"),
    "OCDO.L": recorded("search-OCDO.L-unrelated-news"),
    Ocado: recorded("search-OCDO.L-unrelated-news"),
    NO001: recorded("search-no-match"),
  };
  const { host, financials } = await start({
    env: { TZ },
    replies: {
      search: (query) => searches[query.get("q")],
      "timeseries/TSCO.L": recorded("timeseries-TSCO.L-annual"),
    },
  });
  const symbolsFor = async (query) =>
    (await host.call("search_symbols", { query })).data.results.map(({ symbol }) => symbol);
  expect(await symbolsFor("AAPL")).toEqual(["AAPL", "AAPU"]);
  expect(await symbolsFor("apple")).toHaveLength(7);
  expect(await symbolsFor("NO001")).toEqual([]);
  const { news } = (await host.call("get_news", { symbol: "AAPL" })).data;
  // The fourth headline is about Berkshire Hathaway.
  expect(news.map(({ relatedSymbols }) => relatedSymbols)).toEqual([["AAPL"], ["AAPL"], ["AAPL"]]);
  expect((await host.call("get_news", { symbol: "OCDO.L" })).data).toMatchObject({
    news: [],
    notes: [expect.stringContaining("Left out: 4")],
  });
  const tesco = await financials("TSCO.L");
  expect([tesco.currency, tesco.periods[0]]).toMatchObject([
    "GBP",
    { end: "2025-02-28", revenue: 69_916e6 },
  ]);
});
