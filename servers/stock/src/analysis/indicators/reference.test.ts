import { readFileSync } from "node:fs";
import { referenceFile } from "@org/mcp-shared/testing";
import { expect, test } from "vitest";
import { start, ZONES } from "../../testing/market.fixture.ts";

/** The key of each line, and its column in TA-Lib's output. */
const COLUMNS = {
  "sma:20": "sma20",
  "sma:200": "sma200",
  "ema:12": "ema12",
  "ema:26": "ema26",
  "rsi:14": "rsi14",
  macd: "macd",
  "macd.signal": "macd_signal",
  "macd.histogram": "macd_hist",
  bollinger: "bb_middle",
  "bollinger.upper": "bb_upper",
  "bollinger.lower": "bb_lower",
  atr: "atr14",
  adx: "adx14",
  stochastic: "stoch_k",
  "stochastic.d": "stoch_d",
  obv: "obv",
};
const indicators = Object.keys(COLUMNS).filter((key) => !key.includes("."));

function table(path) {
  const [header, ...rows] = readFileSync(path, "utf8")
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])));
}

test.for(ZONES)("every line is within 0.000001 of TA-Lib's in %s", async (TZ, context) => {
  const expected = table(referenceFile(context, "stock/indicators/AAPL-talib.csv"));
  const args = ["--csv-dir", referenceFile(context, "stock/csv"), "--max-output", "1000000"];
  const { host } = await start({ args, env: { TZ } });
  const pages = await host.pages("get_indicators", { symbol: "AAPL", indicators, range: "max" });
  const series = pages.flatMap(({ data }) => data.series);
  expect(series.map(({ date }) => date)).toEqual(expected.map((row) => row.Date));

  const misses = expected.flatMap((row, index) =>
    Object.entries(COLUMNS).flatMap(([key, column]) => {
      // TA-Lib starts MACD's fast average later than we do, and the difference takes rows to fade.
      if (key.startsWith("macd") && index < 150) return [];
      const value = series[index][key];
      const isRight = row[column]
        ? Math.abs(value - Number(row[column])) <= 1e-6
        : value === undefined;
      return isRight ? [] : `${key} in row ${index}: ${value}, not ${row[column]}`;
    }),
  );
  expect(misses.slice(0, 5)).toEqual([]);
  const month = await host.call("get_indicators", { symbol: "AAPL", indicators, range: "1mo" });
  expect(month.data.latest).toEqual(pages[0].data.latest);
});

test("the textbook examples of RSI, ATR, MACD and Bollinger bands come out", async (context) => {
  const folder = referenceFile(context, "stock/indicators");
  const { host } = await start({ args: ["--csv-dir", folder] });
  const line = async (symbol, indicator, key) => {
    const { data } = await host.call("get_indicators", {
      symbol,
      indicators: [indicator],
      range: "max",
    });
    return data.series.flatMap((row) => row[key] ?? []);
  };
  const rsi = await line("rsi-wilder", "rsi", "rsi");
  expect([rsi[0], rsi.at(-1)]).toEqual([expect.closeTo(70.5328, 4), expect.closeTo(37.773, 4)]);
  // The file's ATR also counts the first bar's range, which TA-Lib does not. It ends at 1.3165.
  expect((await line("atr", "atr", "atr")).at(-1)).toBeCloseTo(1.3081, 4);
  // The file's averages start from the first close, so only its late rows agree.
  const { MACD_line } = table(`${folder}/macd.csv`).at(-1);
  const macd = await line("macd", "macd", "macd");
  expect(Math.abs(macd.at(-1) - MACD_line)).toBeLessThan(2e-4);
  expect(await line("bbands", "bollinger", "bollinger.upper")).toEqual(
    table(`${folder}/bbands.csv`).flatMap(({ HighBand }) =>
      HighBand ? expect.closeTo(Number(HighBand), 5) : [],
    ),
  );
});
