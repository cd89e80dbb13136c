import { defineTool, page, type Tool, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { dayOf } from "../market/calendar.ts";
import { INTERVALS, loadHistory } from "../market/history.ts";
import { historyReport, historyText } from "../market/history-report.ts";
import { INTRADAY_MINUTES } from "../market/provider.ts";
import { parseWindow } from "../market/window.ts";
import type { Services } from "../services.ts";
import { windowArguments } from "./window-arguments.ts";

export const getHistory: Tool<Services> = defineTool({
  name: "get_history",
  title: "Get price history",
  description:
    "Past prices of one symbol, oldest first, with splits and dividends, after a summary of the whole window. The default range is 1y, or 1d for intraday bars. For several years, use the interval 1wk or 1mo.",
  annotations: { effect: "read", openWorld: true },
  input: {
    symbol: z.string().trim().min(1).max(100).describe("A ticker, such as NVDA, BRK.B or VOD.L."),
    ...windowArguments,
    interval: z
      .enum(INTERVALS)
      .default("1d")
      .describe("The length of a bar: 1mo is a month, 1m a minute. Default: 1d."),
    offset: z
      .int()
      .min(0)
      .default(0)
      .describe("Bars to skip, to continue a cut result. Default: 0."),
  },
  output: historyReport,
  async handler({ symbol, interval, offset, ...dates }, { market, signal }) {
    const window = parseWindow(dates, interval in INTRADAY_MINUTES ? "1d" : "1y");
    const history = await loadHistory(market, { symbol, window, interval }, signal);
    const { about, summary, bars, events } = history;
    if (offset > 0 && offset >= bars.length) {
      const message = `"offset" is ${offset}, but the window has only ${bars.length} bars.`;
      throw new ToolError("invalid_arguments", message);
    }
    // A range moves on with the market, so later pages name its days.
    const pinned = window.range &&
      summary && {
        range: undefined,
        start: dayOf(summary.first.date),
        end: dayOf(summary.last.date),
      };

    return page(bars.slice(offset), {
      result: (kept) => {
        const [from, until] = [offset > 0 ? kept[0] : undefined, bars[offset + kept.length]];
        return {
          ...about,
          interval: history.interval,
          totalBars: bars.length,
          summary,
          events: events.filter(
            ({ date }) =>
              (!from || date >= dayOf(from.date)) && (!until || date < dayOf(until.date)),
          ),
          bars: kept,
        };
      },
      next: (kept) => ({ ...pinned, offset: offset + kept.length }),
      advice: "The summary covers the whole window. A longer interval shows it in fewer bars.",
    });
  },
  render: historyText,
});
