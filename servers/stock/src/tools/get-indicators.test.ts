import { expect, test } from "vitest";
import { chart, dailyCsv, seconds, start } from "../testing/market.fixture.ts";

const CANDLES = `Date,High,Low,Close,Volume
2024-01-08,11,9,10,100
2024-01-09,13,10,12,200
2024-01-10,12,9,11,50
2024-01-11,16,12,15,300
2024-01-12,17,11,13,120`;
const wave = (day) => Number((100 + 10 * Math.sin(day / 9) + 3 * Math.sin(day * 1.7)).toFixed(2));

test("gives each indicator by its formula, and no value before it has enough bars", async () => {
  const { host } = await start({ files: { "A.csv": CANDLES } });
  const indicators = [
    "SMA2, ema:3",
    "rsi:2",
    "macd(2,3,2)",
    "bb:2:1",
    "atr:2",
    "adx:2",
    "stoch:2:1:2",
    "obv",
    "sma:9",
  ];
  const { text, data } = await host.call("get_indicators", { symbol: "A", indicators });
  const near = (values) =>
    Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, 6)]),
    );
  expect(data.latest).toEqual(
    near({
      "sma:2": 14,
      "ema:3": 13,
      "rsi:2": (100 * 1.25) / (1.25 + 1.125),
      "macd:2:3:2": 2 / 9,
      "macd:2:3:2.signal": 7 / 27,
      "macd:2:3:2.histogram": -1 / 27,
      "bb:2:1": 14,
      "bb:2:1.upper": 15,
      "bb:2:1.lower": 13,
      "atr:2": 5,
      // The last bar moves 1 up and 1 down, and an equal move counts for neither direction.
      "adx:2": 60,
      "stoch:2:1:2": 100 / 3,
      "stoch:2:1:2.d": (600 / 7 + 100 / 3) / 2,
      obv: 430,
    }),
  );
  expect(data.series[0]).toEqual({ date: "2024-01-08", close: 10, obv: 100 });
  expect(text).toContain("sma:9 has no value for the last bar");
  expect(text).toContain("the values of rsi:2 can differ");
});

test("loads the warm-up, so a short window ends on the same values as a long one", async () => {
  const days = Array.from({ length: 900 }, (_, day) => day);
  const noon = new Date().setUTCHours(12, 0, 0, 0);
  const timeOf = (day) => new Date(noon - (900 - day) * 86_400_000).toISOString();
  const LIVE = (query) => {
    const asked = days.filter((day) => seconds(timeOf(day)) >= query.get("period1"));
    return chart(
      { exchangeTimezoneName: "UTC" },
      Object.fromEntries(asked.map((day) => [timeOf(day), wave(day)])),
    );
  };
  const { host } = await start({
    files: { "FILE.csv": dailyCsv(days.map(wave)) },
    replies: { LIVE },
  });
  const ask = (symbol, rest) =>
    host.pages("get_indicators", { symbol, indicators: ["rsi:14", "sma:200"], ...rest });
  const whole = await ask("FILE", { range: "max" });
  expect(whole.flatMap(({ data }) => data.series)).toHaveLength(900);
  for (const symbol of ["FILE", "LIVE"]) {
    const [{ data }] = await ask(symbol, { range: "5d" });
    expect(data.series).toHaveLength(5);
    expect(data.latest["rsi:14"]).toBeCloseTo(whole[0].data.latest["rsi:14"], 6);
    expect(data.series[0]["sma:200"]).toBeCloseTo(whole.at(-1).data.series.at(-5)["sma:200"], 6);
  }
  const volumeOver = async (window) =>
    (await host.call("get_indicators", { symbol: "LIVE", indicators: "obv", ...window })).data
      .series;
  const byRange = await volumeOver({ range: "5d" });
  expect(await volumeOver({ start: byRange[0].date })).toEqual(byRange);
  const [weekly] = await host.pages("get_indicators", {
    symbol: "FILE",
    indicators: "sma:2",
    interval: "1wk",
    start: "2020-01-15",
    end: "2020-01-19",
  });
  expect(weekly.data.series).toEqual([
    { date: "2020-01-13", close: wave(18), "sma:2": expect.closeTo((wave(11) + wave(18)) / 2, 6) },
  ]);
});

test("says what it cannot work out", async () => {
  const { host } = await start({ files: { "FLAT.csv": dailyCsv(Array(30).fill(5)) } });
  const { data } = await host.call("get_indicators", {
    symbol: "FLAT",
    indicators: ["rsi", "atr", "obv", "sma"],
  });
  expect(data.latest).toEqual({ sma: 5 });
  expect(data.notes.join()).toMatch(/rsi has no value.*atr is left out.*obv is left out/);
  for (const bad of [
    "vwap",
    "constructor",
    "",
    "sma:0",
    "sma:1.5",
    "sma:501",
    "sma:-5",
    "rsi:1:2",
    "macd:26:12",
    "bb:20:0",
    "ema:..",
  ]) {
    expect(
      (await host.fail("get_indicators", { symbol: "FLAT", indicators: [bad] })).code,
      bad,
    ).toBe("invalid_arguments");
  }
});
