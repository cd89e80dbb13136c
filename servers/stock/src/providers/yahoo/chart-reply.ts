// The schemas of a chart reply. They take milliseconds to build, so the first request loads them.
import { tryParseJson } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import * as z from "zod";
import { figure, maybe, seconds, text } from "./schemas.ts";

/** One value that is no number is a missing value, and does not spoil the others. */
const values = maybe(z.array(z.number().nullable().catch(null)));
const session = maybe(z.object({ start: seconds, end: seconds }));
const payments = maybe(z.record(z.string(), z.object({ date: seconds, amount: z.number() })));
const split = z.object({ date: seconds, numerator: z.number(), denominator: z.number() });

const chart = z.object({
  meta: z.object({
    currency: text,
    longName: text,
    shortName: text,
    exchangeName: text,
    fullExchangeName: text,
    instrumentType: text,
    // `gmtoffset` is not read: it is the offset at the time of the request, so it is wrong for
    // half of the year.
    exchangeTimezoneName: text,
    firstTradeDate: maybe(seconds),
    regularMarketPrice: figure,
    regularMarketTime: maybe(seconds),
    // `chartPreviousClose` is not read: it is the close before the window, not before the last day.
    previousClose: figure,
    currentTradingPeriod: maybe(z.object({ pre: session, regular: session, post: session })),
    dataGranularity: text,
  }),
  timestamp: maybe(z.array(seconds)),
  indicators: maybe(
    z.object({
      quote: z.array(
        z.object({ open: values, high: values, low: values, close: values, volume: values }),
      ),
      adjclose: maybe(z.array(z.object({ adjclose: values }))),
    }),
  ),
  events: maybe(
    z.object({
      dividends: payments,
      capitalGains: payments,
      splits: maybe(z.record(z.string(), split)),
    }),
  ),
});
export type ChartReply = z.output<typeof chart>;

export const successReply = z.object({
  chart: z.object({ result: z.tuple([chart], z.unknown()) }),
});
const errorReply = z.object({
  chart: z.object({ error: z.object({ code: z.string(), description: z.string() }) }),
});

/**
 * Only an error in Yahoo's format counts: a bare 404 from a proxy says nothing about the symbol.
 */
export function findApiError(reply: Reply): { code: string; description: string } | undefined {
  if (![400, 404, 422].includes(reply.status)) return undefined;
  return errorReply.safeParse(tryParseJson(reply.text())).data?.chart.error;
}
