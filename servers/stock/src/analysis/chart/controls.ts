import type { Drawing, Scene } from "@org/mcp-shared/view";
import type { Chart } from "./schema.ts";

const RANGES = { "1M": "1mo", "6M": "6mo", YTD: "ytd", "1Y": "1y", "5Y": "5y", Max: "max" };
const OVERLAYS = {
  "SMA 50": "sma:50",
  "SMA 200": "sma:200",
  Bollinger: "bollinger",
  RSI: "rsi:14",
  MACD: "macd",
};
/** A line has the name that the caller used, which may or may not spell out the default periods. */
const SYNONYMS = new Map([
  ["rsi", "rsi:14"],
  ["bollinger:20", "bollinger"],
  ["bollinger:20:2", "bollinger"],
  ["macd:12:26:9", "macd"],
]);

/** Builds the buttons. Each button asks the server for a new chart, so the page keeps no state. */
export function controls({ data, call }: Scene<Chart>): NonNullable<Drawing["buttons"]> {
  const { indicators = [], interval, ...subject } = data.call;
  const requestChart = (chosen: string[], rest: Record<string, unknown>): void => {
    if (!data.prices) call("compare_stocks", { ...subject, ...rest });
    else if (chosen.length === 0) call("get_history", { ...subject, ...rest });
    else call("get_indicators", { ...subject, ...rest, indicators: chosen });
  };
  // Intraday bars do not reach back far enough for these ranges.
  const rangeInterval = /\d[mh]$/.test(interval ?? "") ? "1d" : interval;
  const ranges = Object.entries(RANGES).map(([label, range]) => ({
    label,
    isPressed: data.window.range === range,
    press: (): void => requestChart(indicators, { range, interval: rangeInterval }),
  }));
  const overlays = (data.prices ? Object.entries(OVERLAYS) : []).map(([label, key]) => {
    const others = indicators.filter((other) => (SYNONYMS.get(other) ?? other) !== key);
    const isPressed = others.length < indicators.length;
    const chosen = isPressed ? others : [...indicators, key];
    return {
      label,
      isPressed,
      press: (): void => requestChart(chosen, { ...data.window, interval }),
    };
  });
  return [...ranges, ...overlays];
}
