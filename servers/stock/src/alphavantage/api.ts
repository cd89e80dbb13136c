import { ToolError, tryParseJson } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import * as z from "zod";

const notice = z.object({
  Information: z.string().optional(),
  Note: z.string().optional(),
  "Error Message": z.string().optional(),
});

export interface Call {
  query: Record<string, string>;
  cacheSeconds: number;
  signal: AbortSignal;
}

/** Alpha Vantage's one endpoint, which reports its failures with HTTP 200. */
export class AlphaVantageApi {
  readonly #api: Requester;
  readonly #key: string;

  constructor(api: Requester, key: string) {
    this.#api = api;
    this.#key = key;
  }

  call<Value>(schema: z.ZodType<Value>, { query, ...request }: Call): Promise<Value> {
    const keyed = { ...request, query: { ...query, apikey: this.#key } };
    return this.#api.request("https://www.alphavantage.co/query", keyed, (reply) => {
      const refusal = refusalIn(reply, query.symbol);
      if (refusal) throw refusal;
      return reply.json(schema);
    });
  }
}

export function unknownSymbol(symbol: string | undefined): ToolError {
  return new ToolError("not_found", `Alpha Vantage has nothing for ${symbol ?? "this"}.`, {
    hint: "Find the ticker with search_symbols.",
  });
}

/** In our own words, since the text about the daily limit repeats the key. */
function refusalIn(reply: Reply, symbol: string | undefined): ToolError | undefined {
  const said = notice.safeParse(tryParseJson(reply.text())).data;
  const text = said?.Information ?? said?.Note ?? said?.["Error Message"];
  if (!reply.ok || text === undefined) return undefined;
  // The text about bursts also mentions the daily limit, and both advertise the premium plans.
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
  if (said?.["Error Message"]) return unknownSymbol(symbol);
  return new ToolError("upstream_unavailable", "Alpha Vantage sent a notice in place of data.");
}
