import { ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import { sliceText } from "@org/mcp-shared/text";
import type { ChartReply } from "./chart-reply.ts";

export type Chart = ChartReply & { toLocalTime: LocalTimeFormatter };

export interface ChartRequest {
  symbol: string;
  query: Record<string, string | number>;
  cacheSeconds: number;
  signal: AbortSignal;
}

/** Formats a moment in an exchange's local time, as in `2024-10-02T09:30:00-04:00`. */
export type LocalTimeFormatter = (epochSeconds: number) => string;

/** Creating an `Intl.DateTimeFormat` is slow. The cache needs no limit, as there are few zones. */
const formatters = new Map<string, LocalTimeFormatter>();

/**
 * Calls the chart endpoint, which needs no cookie and no crumb (Yahoo's session token). Returns
 * `undefined` for a window outside the symbol's lifetime.
 */
export async function fetchChart(
  api: Requester,
  { symbol, ...request }: ChartRequest,
): Promise<Chart | undefined> {
  const { findApiError, successReply } = await import("./chart-reply.ts");
  const url = `https://query1.finance.yahoo.com/v8/finance/chart/${encodeURIComponent(symbol)}`;
  return api.request(url, request, (reply) => {
    const apiError = findApiError(reply);
    if (!apiError) return withTimeZone(symbol, reply.json(successReply).chart.result[0]);
    if (apiError.code === "Not Found") throw unknownSymbolError(symbol);
    if (/^Data doesn't exist/i.test(apiError.description)) return undefined;
    throw new ToolError(
      "invalid_arguments",
      `Yahoo says: ${sliceText(apiError.description, 300)}`,
      {
        hint: "1m bars reach back 30 days, 7 at a time; 2m to 30m bars 60 days; 1h bars 730 days.",
      },
    );
  });
}

export function unknownSymbolError(symbol: string): ToolError {
  return new ToolError(
    "not_found",
    `Yahoo has no prices for ${symbol}: it is unknown or delisted.`,
    {
      hint: "Find the ticker with search_symbols. Outside the US add the exchange, as in VOD.L or SAP.DE.",
    },
  );
}

function withTimeZone(symbol: string, result: ChartReply): Chart {
  const { exchangeTimezoneName: zone, regularMarketPrice } = result.meta;
  const toLocalTime = zone && findFormatter(zone);
  if (toLocalTime) return { ...result, toLocalTime };
  // Yahoo can answer for a delisted symbol with a chart that has no data at all.
  if (regularMarketPrice === undefined && !result.timestamp) throw unknownSymbolError(symbol);
  throw new ToolError("upstream_unavailable", `Yahoo names no known time zone for ${symbol}.`);
}

/** Returns the formatter for an IANA time zone, or `undefined` if there is no such zone. */
function findFormatter(timeZone: string): LocalTimeFormatter | undefined {
  try {
    const formatter = formatters.get(timeZone) ?? createFormatter(timeZone);
    formatters.set(timeZone, formatter);
    return formatter;
  } catch {
    return undefined;
  }
}

function createFormatter(timeZone: string): LocalTimeFormatter {
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  return (epochSeconds) => {
    const [, sign = "+", hours = "00", minutes = "00"] =
      /GMT([+-])(\d\d):(\d\d)/.exec(format.format(epochSeconds * 1000)) ?? [];
    const offset = (sign === "-" ? -60 : 60) * (Number(hours) * 60 + Number(minutes));
    const local = new Date((epochSeconds + offset) * 1000).toISOString().slice(0, 19);
    return `${local}${sign}${hours}:${minutes}`;
  };
}
