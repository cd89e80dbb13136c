import { defineTool, page, type Tool, withViewData } from "@org/mcp-shared";
import * as z from "zod";
import { priceChart } from "../analysis/chart/price-chart.ts";
import { coarsenToFit, INTERVALS, loadHistory } from "../analysis/history/load.ts";
import { formatHistory, historyReport } from "../analysis/history/report.ts";
import { dayOf } from "../market/calendar.ts";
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

export const getHistory: Tool<Services> = defineTool({
  name: "get_history",
  title: "Get price history",
  description:
    "Past prices of one symbol, oldest first, with splits, dividends, a summary of the window and a chart. The default range is 1y, or 1d for intraday bars.",
  annotations: { effect: "read", openWorld: true },
  view: chartView,
  input: {
    symbol: symbolArgument,
    ...windowArguments,
    interval: z
      .enum(INTERVALS)
      .optional()
      .describe(
        "Length of a bar: 1mo is a month, 1m a minute. Default: 1d, or longer if the window needs it.",
      ),
    offset: offsetArgument,
  },
  rejectedAliases: REJECTED_WINDOW_ALIASES,
  output: historyReport,
  async handler(
    { symbol, interval: requestedInterval, offset, ...dates },
    { market, maxOutput, signal },
  ) {
    const interval = requestedInterval ?? "1d";
    const window = parseWindow(dates, interval in INTRADAY_MINUTES ? "1d" : "1y");
    const request = { symbol, window, interval };
    const loaded = await loadHistory(market, request, signal);
    const history = requestedInterval || offset > 0 ? loaded : coarsenToFit(loaded, maxOutput);
    const { provenance, summary, dailyBars, bars, events } = history;

    const result = page(sliceForPage(bars, offset, maxOutput), {
      result: (rows) => {
        const from = offset > 0 ? rows[0] : undefined;
        const until = bars[offset + rows.length];
        return {
          ...provenance,
          interval: history.interval,
          totalBars: bars.length,
          dailyBars,
          summary,
          events: events.filter(
            ({ date }) =>
              (!from || date >= dayOf(from.date)) && (!until || date < dayOf(until.date)),
          ),
          bars: rows,
        };
      },
      next: (rows) => ({
        ...pinWindow(window, history),
        ...(dailyBars && { interval: history.interval }),
        offset: offset + rows.length,
      }),
      advice: "The summary covers the whole window. A longer interval shows it in fewer bars.",
    });
    return withViewData(result, priceChart(request, loaded));
  },
  render: formatHistory,
});
