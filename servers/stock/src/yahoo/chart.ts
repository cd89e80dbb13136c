import { ToolError, tryParseJson } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import { sliceText } from "@org/mcp-shared/text";
import * as z from "zod";
import { type Clock, clockOf } from "./clock.ts";
import { figure, maybe, seconds, text } from "./values.ts";

const values = maybe(z.array(z.number().nullable()));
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
    // `gmtoffset` is that of the moment of asking, and so is wrong for half of the year.
    exchangeTimezoneName: text,
    firstTradeDate: maybe(seconds),
    regularMarketPrice: figure,
    regularMarketTime: maybe(seconds),
    // Not `chartPreviousClose`, which belongs to the start of the window.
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

const success = z.object({ chart: z.object({ result: z.tuple([chart], z.unknown()) }) });
const failure = z.object({
  chart: z.object({ error: z.object({ code: z.string(), description: z.string() }) }),
});

export type Chart = z.output<typeof chart> & { clock: Clock };

export interface ChartRequest {
  symbol: string;
  query: Record<string, string | number>;
  cacheSeconds: number;
  signal: AbortSignal;
}

/** Needs neither cookie nor crumb. Gives `undefined` for a window outside the symbol's lifetime. */
export function fetchChart(
  api: Requester,
  { symbol, ...request }: ChartRequest,
): Promise<Chart | undefined> {
  const url = `https://query1.finance.yahoo.com/v8/finance/chart/${encodeURIComponent(symbol)}`;
  return api.request(url, request, (reply) => {
    const refusal = refusalIn(reply);
    if (!refusal) return withClock(symbol, reply.json(success).chart.result[0]);
    if (refusal.code === "Not Found") throw unknownSymbol(symbol);
    if (/^Data doesn't exist/i.test(refusal.description)) return undefined;
    throw new ToolError("invalid_arguments", `Yahoo says: ${sliceText(refusal.description, 300)}`, {
      hint: "1m bars reach back 30 days, 6 at a time; 2m to 30m bars 60 days; 1h bars 730 days.",
    });
  });
}

export function unknownSymbol(symbol: string): ToolError {
  return new ToolError(
    "not_found",
    `Yahoo has no prices for ${symbol}: it is unknown or delisted.`,
    {
      hint: "Find the ticker with search_symbols. Outside the US add the exchange, as in VOD.L or SAP.DE.",
    },
  );
}

/** Only Yahoo's own words count: a bare 404 from a proxy says nothing about the symbol. */
function refusalIn(reply: Reply): { code: string; description: string } | undefined {
  if (![400, 404, 422].includes(reply.status)) return undefined;
  return failure.safeParse(tryParseJson(reply.text())).data?.chart.error;
}

function withClock(symbol: string, result: z.output<typeof chart>): Chart {
  const { exchangeTimezoneName: zone, regularMarketPrice } = result.meta;
  const clock = zone && clockOf(zone);
  if (clock) return { ...result, clock };
  // A delisted symbol can come back as an empty shell.
  if (regularMarketPrice === undefined && !result.timestamp) throw unknownSymbol(symbol);
  throw new ToolError("upstream_unavailable", `Yahoo names no known time zone for ${symbol}.`);
}
