import { ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import type { ProviderAnswer, ProviderFactory, SearchRequest } from "../provider.ts";
import { type SearchResult, tidyResults } from "../results.ts";
import type { ResultPage } from "./duckduckgo-page.ts";
import { regionOf } from "./duckduckgo-regions.ts";

const ENDPOINT = "https://html.duckduckgo.com/html/";
const HEADERS = { referer: ENDPOINT, "sec-fetch-mode": "navigate" };
const MAX_REQUESTS = 10;

export const duckduckgo: ProviderFactory = (http) => {
  // Repeating a refused request only prolongs the block.
  const policy = { intervalMs: 750, cacheSeconds: 600, timeoutSeconds: 8, retries: 0 };
  const site = http.provider("duckduckgo", { ...policy, maxBytes: 1024 * 1024 });
  return {
    name: "duckduckgo",
    description: "The whole web, through DuckDuckGo's HTML page. It may block a busy address.",
    recipient: "html.duckduckgo.com",
    filters: ["site", "freshness", "language"],
    search: (request, signal) => search(site, request, signal),
  };
};

/** DuckDuckGo's pages vary in length, and each is reached only by the form on the one before. */
async function search(
  site: Requester,
  request: SearchRequest,
  signal: AbortSignal,
): Promise<ProviderAnswer> {
  const { readResultPage } = await import("./duckduckgo-page.ts");
  const { limit, page, language } = request;
  const [start, end] = [(page - 1) * limit, page * limit];
  const region = language && regionOf(language);
  const notes = new Set<string>();
  let results: SearchResult[] = [];
  let body: URLSearchParams | undefined = firstForm(request, region);

  for (let sent = 0; body && results.length < end && sent < MAX_REQUESTS; sent += 1) {
    try {
      const options = {
        body,
        headers: { ...HEADERS, "accept-language": language ?? "en" },
        signal,
      };
      const found: ResultPage = await site.request(ENDPOINT, options, readResultPage);
      if (found.correction) notes.add(`Includes results for "${found.correction}".`);
      const before = results.length;
      results = tidyResults([...results, ...found.results]);
      body = results.length > before ? found.nextForm : undefined;
    } catch (error) {
      if (results.length <= start || !(error instanceof ToolError) || signal.aborted) throw error;
      notes.add(`Further results could not be read: ${error.message}`);
      break;
    }
  }
  return {
    results: results.slice(start, end),
    applied: region ? ["site", "freshness", "language"] : ["site", "freshness"],
    notes: [...notes],
  };
}

function firstForm({ query, site, freshness }: SearchRequest, region = "wt-wt"): URLSearchParams {
  // Unquoted, a word such as !w redirects to another site.
  const words = query.replace(/(?<=^|\s)(?:!\S+|\S+!(?=\s|$))|^\\\S+/g, '"$&"');
  return new URLSearchParams({
    q: site ? `${words} site:${site}` : words,
    b: "",
    kl: region,
    ...(freshness && { df: freshness.charAt(0) }),
  });
}
