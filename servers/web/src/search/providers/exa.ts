import type { Reply, Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import { lastPageOf } from "../paging.ts";
import {
  type Freshness,
  type ProviderAnswer,
  type ProviderFactory,
  SEARCH_POLICY,
  type SearchRequest,
} from "../provider.ts";
import { overQuota, rejectedKey } from "../refusals.ts";
import { optionalText, type SearchResult } from "../results.ts";
import { searchKeyless } from "./exa-keyless.ts";

const ENDPOINT = "https://api.exa.ai/search";
const DAYS: Record<Freshness, number> = { day: 1, week: 7, month: 31, year: 366 };
const HOUR_MS = 3_600_000;

const answer = z.object({
  results: z.array(
    z.object({
      title: optionalText,
      url: z.string(),
      publishedDate: optionalText,
      highlights: z.array(z.string()).nullish(),
    }),
  ),
});

export const exa: ProviderFactory = (http, { exaApiKey: key }) => {
  // Exa allows 10 requests a second with a key, and 2 without.
  const api = http.provider("exa", { ...SEARCH_POLICY, intervalMs: key ? 110 : 550 });
  return {
    name: "exa",
    description: "The whole web, searched by meaning. Without a key, about 50 searches a day.",
    recipient: key ? "api.exa.ai" : "mcp.exa.ai",
    access: key ? "configured" : "keyless",
    filters: key ? ["site", "freshness"] : [],
    async search(request, signal): Promise<ProviderAnswer> {
      const results = await (key
        ? searchWithKey(api, key, request, signal)
        : searchKeyless(api, request, signal));
      return { results: lastPageOf(results, request), markup: "markdown" };
    },
  };
};

function searchWithKey(
  api: Requester,
  key: string,
  { query, limit, page, site, freshness }: SearchRequest,
  signal: AbortSignal,
): Promise<SearchResult[]> {
  const body = {
    query,
    type: "auto",
    numResults: page * limit,
    includeDomains: site && [site],
    startPublishedDate: freshness && startOf(freshness),
    contents: { highlights: true },
  };
  return api.request(ENDPOINT, { body, headers: { "x-api-key": key }, signal }, readResults);
}

/** On the hour, so that a repeated search is the same request and comes from the cache. */
function startOf(freshness: Freshness): string {
  return new Date(
    (Math.floor(Date.now() / HOUR_MS) - DAYS[freshness] * 24) * HOUR_MS,
  ).toISOString();
}

function readResults(reply: Reply): SearchResult[] {
  if (reply.status === 401) throw rejectedKey("Exa", "EXA_API_KEY");
  if (reply.status === 402) throw overQuota("Exa");
  return reply.json(answer).results.map(({ title, url, publishedDate, highlights }) => ({
    title,
    url,
    snippet: highlights?.join(" … ") ?? "",
    date: publishedDate,
  }));
}
