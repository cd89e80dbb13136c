import { ToolError, tryParseJson } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import { normalizeSymbol } from "../../market/symbols.ts";

/** The body that Alpha Vantage sends in place of data when it refuses a request. */
const notice = z.object({
  Information: z.string().optional(),
  Note: z.string().optional(),
  "Error Message": z.string().optional(),
});

export interface ApiRequest {
  query: Record<string, string>;
  cacheSeconds: number;
  signal: AbortSignal;
}

/** The suffix of each exchange in this server's symbols, and in Alpha Vantage's. */
const SUFFIXES = [
  [".L", ".LON"],
  [".TO", ".TRT"],
  [".V", ".TRV"],
  [".DE", ".DEX"],
  [".BO", ".BSE"],
  [".SS", ".SHH"],
  [".SZ", ".SHZ"],
] as const;

/** A client for Alpha Vantage's only endpoint, which reports failures with HTTP status 200. */
export class AlphaVantageApi {
  readonly #api: Requester;
  readonly #key: string;

  constructor(api: Requester, key: string) {
    this.#api = api;
    this.#key = key;
  }

  call<Value>(schema: z.ZodType<Value>, { query, ...request }: ApiRequest): Promise<Value> {
    const withKey = { ...request, query: { ...query, apikey: this.#key } };
    return this.#api.request("https://www.alphavantage.co/query", withKey, (reply) => {
      const error = findNoticeError(reply, query.symbol);
      if (error) throw error;
      return reply.json(schema);
    });
  }
}

export function unknownSymbolError(symbol: string | undefined): ToolError {
  return new ToolError("not_found", `Alpha Vantage has nothing for ${symbol ?? "this"}.`, {
    hint: "Find the ticker with search_symbols.",
  });
}

/**
 * The errors never quote Alpha Vantage's notice, because the daily-limit notice contains the key.
 */
function findNoticeError(reply: Reply, symbol: string | undefined): ToolError | undefined {
  const body = notice.safeParse(tryParseJson(reply.text())).data;
  const text = body?.Information ?? body?.Note ?? body?.["Error Message"];
  if (!reply.ok || text === undefined) return undefined;
  // The order matters: the burst notice also names the daily limit, and both name the premium
  // plans.
  if (/per (second|minute)/i.test(text)) {
    return new ToolError("rate_limited", "Alpha Vantage is being asked too fast.", {
      hint: "Call again in a minute.",
    });
  }
  if (/per day|rate limit/i.test(text)) {
    return new ToolError("rate_limited", "The daily limit of the Alpha Vantage key is used up.", {
      hint: "Call again tomorrow, or ask the user for a key with a higher limit.",
    });
  }
  if (/premium/i.test(text)) {
    return new ToolError("unsupported", "Alpha Vantage serves this only to a paid key.", {
      hint: "Ask for daily bars of the last 100 trading days.",
    });
  }
  if (/api ?key/i.test(text)) {
    return new ToolError("not_configured", "Alpha Vantage does not accept ALPHA_VANTAGE_API_KEY.", {
      hint: "Ask the user to check the key.",
    });
  }
  if (body?.["Error Message"]) return unknownSymbolError(symbol);
  return new ToolError("upstream_unavailable", "Alpha Vantage sent a notice in place of data.");
}

/** Refuses indices, currencies, futures and crypto without a request, to save the daily quota. */
export function toAlphaVantage(symbol: string): string {
  if (/[=^]|-[A-Z]{3}$/.test(symbol)) throw unknownSymbolError(symbol);
  const [ours, theirs] = SUFFIXES.find(([suffix]) => symbol.endsWith(suffix)) ?? [];
  return ours ? symbol.slice(0, -ours.length) + theirs : symbol;
}

export function fromAlphaVantage(symbol: string): string {
  const [ours, theirs] = SUFFIXES.find(([, suffix]) => symbol.endsWith(suffix)) ?? [];
  return normalizeSymbol(theirs ? symbol.slice(0, -theirs.length) + ours : symbol);
}
