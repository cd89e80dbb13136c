import { defineTool, page, type Tool, ToolError, withViewData } from "@org/mcp-shared";
import * as z from "zod";
import { priceChart } from "../analysis/chart/price-chart.ts";
import { INTERVALS } from "../analysis/history/load.ts";
import { formatIndicators, indicatorReport } from "../analysis/indicators/report.ts";
import { INDICATOR_FORMS, parseSpec } from "../analysis/indicators/spec.ts";
import { INTRADAY_MINUTES } from "../market/prices.ts";
import { parseWindow } from "../market/window.ts";
import { chartView } from "../resources/chart.ts";
import type { Services } from "../setup/services.ts";
import {
  offsetArgument,
  pinWindow,
  REJECTED_WINDOW_ALIASES,
  sliceForPage,
  symbolArgument,
  windowArguments,
} from "./arguments.ts";

const MAX_INDICATORS = 20;
/** A comma separates two indicators only before a name, as in "rsi, macd(12,26,9)". */
const SEPARATOR = /,\s*(?=[a-z])/i;

export const getIndicators: Tool<Services> = defineTool({
  name: "get_indicators",
  title: "Get technical indicators",
  description:
    "Technical indicators of one symbol: the latest values, a series over the window, and a chart. The warm-up is loaded too, so any window will do. The default range is 3mo, or 1d for intraday bars.",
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
  rejectedAliases: REJECTED_WINDOW_ALIASES,
  output: indicatorReport,
  async handler({ symbol, indicators, interval, offset, ...dates }, { market, maxOutput, signal }) {
    const specs = [...new Set(indicators.flatMap((text) => text.split(SEPARATOR)))].map(parseSpec);
    if (specs.length > MAX_INDICATORS) {
      throw new ToolError("invalid_arguments", `"indicators" must name at most ${MAX_INDICATORS}.`);
    }
    const window = parseWindow(dates, interval in INTRADAY_MINUTES ? "1d" : "3mo");
    const request = { symbol, window, interval };
    const { loadIndicators, valuesAt } = await import("../analysis/indicators/load.ts");
    const history = await loadIndicators(market, request, specs, signal);
    const { provenance, bars, lines } = history;

    const result = page(sliceForPage(bars, offset, maxOutput), {
      result: (rows) => ({
        ...provenance,
        interval: history.interval,
        totalBars: bars.length,
        asOf: bars.at(-1)?.date,
        latest: valuesAt(lines, bars.length - 1),
        series: rows.map(({ date, close }, index) => ({
          date,
          close,
          ...valuesAt(lines, offset + index),
        })),
      }),
      next: (rows) => ({ ...pinWindow(window, history), offset: offset + rows.length }),
      advice: "The latest values are those of the window's last bar.",
    });
    return withViewData(result, priceChart(request, history, specs));
  },
  render: formatIndicators,
});
