import { defineTool, page, type Tool, ToolError, withViewData } from "@org/mcp-shared";
import * as z from "zod";
import { priceChart } from "../chart/price-chart.ts";
import { indicatorReport, indicatorText } from "../indicators/report.ts";
import { INDICATOR_FORMS, parseSpec } from "../indicators/spec.ts";
import { loadStudy, valuesAt } from "../indicators/study.ts";
import { INTERVALS } from "../market/history.ts";
import { INTRADAY_MINUTES } from "../market/prices.ts";
import { parseWindow } from "../market/window.ts";
import { chartView } from "../resources/chart.ts";
import type { Services } from "../services.ts";
import {
  offsetArgument,
  pinnedWindow,
  rowsThatMayFit,
  symbolArgument,
  WINDOW_MISNOMERS,
  windowArguments,
} from "./arguments.ts";

const MAX_INDICATORS = 20;
/** A comma before a name parts two indicators, as in "rsi, macd(12,26,9)". */
const BETWEEN = /,\s*(?=[a-z])/i;

export const getIndicators: Tool<Services> = defineTool({
  name: "get_indicators",
  title: "Get technical indicators",
  description:
    "Technical indicators of one symbol: the latest values, a series over the window, and a chart. Earlier prices are loaded for the warm-up, so any window will do. The default range is 3mo, or 1d for intraday bars.",
  annotations: { effect: "read", openWorld: true },
  view: chartView,
  input: {
    symbol: symbolArgument,
    indicators: z
      .array(z.string().max(200))
      .min(1)
      .max(MAX_INDICATORS)
      .describe(`1 to ${MAX_INDICATORS}, such as sma:200 or macd. Defaults: ${INDICATOR_FORMS}.`),
    ...windowArguments,
    interval: z.enum(INTERVALS).default("1d").describe("Length of a bar. Default: 1d."),
    offset: offsetArgument,
  },
  misnomers: WINDOW_MISNOMERS,
  output: indicatorReport,
  async handler({ symbol, indicators, interval, offset, ...dates }, { market, maxOutput, signal }) {
    const specs = [...new Set(indicators.flatMap((text) => text.split(BETWEEN)))].map(parseSpec);
    if (specs.length > MAX_INDICATORS) {
      throw new ToolError("invalid_arguments", `"indicators" must name at most ${MAX_INDICATORS}.`);
    }
    const window = parseWindow(dates, interval in INTRADAY_MINUTES ? "1d" : "3mo");
    const request = { symbol, window, interval };
    const study = await loadStudy(market, request, specs, signal);
    const { about, bars, lines } = study;

    const result = page(rowsThatMayFit(bars, offset, maxOutput), {
      result: (kept) => ({
        ...about,
        interval: study.interval,
        totalBars: bars.length,
        asOf: bars.at(-1)?.date,
        latest: valuesAt(lines, bars.length - 1),
        series: kept.map(({ date, close }, index) => ({
          date,
          close,
          ...valuesAt(lines, offset + index),
        })),
      }),
      next: (kept) => ({ ...pinnedWindow(window, study), offset: offset + kept.length }),
      advice: "The latest values are those of the window's last bar.",
    });
    return withViewData(result, priceChart(request, study, specs));
  },
  render: indicatorText,
});
