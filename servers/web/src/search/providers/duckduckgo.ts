import type { Requester } from "@org/mcp-shared/http";
import { type Batch, collectPage } from "../paging.ts";
import {
  correctionNote,
  type ProviderAnswer,
  type ProviderFactory,
  SEARCH_POLICY,
  type SearchRequest,
  withSiteOperator,
} from "../provider.ts";
import { regionOf } from "./duckduckgo-regions.ts";

const ENDPOINT = "https://html.duckduckgo.com/html/";
const HEADERS = { referer: ENDPOINT, "sec-fetch-mode": "navigate" };

export const duckduckgo: ProviderFactory = (http) => {
  const site = http.provider("duckduckgo", { ...SEARCH_POLICY, intervalMs: 750 });
  return {
    name: "duckduckgo",
    description: "The whole web, through DuckDuckGo's HTML page. It may block a busy address.",
    recipient: "html.duckduckgo.com",
    access: "keyless",
    filters: ["site", "freshness", "language"],
    search: (request, signal) => search(site, request, signal),
  };
};

async function search(
  site: Requester,
  request: SearchRequest,
  signal: AbortSignal,
): Promise<ProviderAnswer> {
  const { readResultPage } = await import("./duckduckgo-page.ts");
  const { language } = request;
  const region = language && regionOf(language);
  const headers = { ...HEADERS, "accept-language": language ?? "en" };
  // Each page is reached only by the form on the one before.
  const submit = async (body: URLSearchParams): Promise<Batch> => {
    const { results, correction, nextForm } = await site.request(
      ENDPOINT,
      { body, headers, signal },
      readResultPage,
    );
    return {
      results,
      note: correction && correctionNote(correction),
      next: nextForm && ((): Promise<Batch> => submit(nextForm)),
    };
  };
  const answer = await collectPage(request, () => submit(firstForm(request, region)));
  return { ...answer, ignored: region ? [] : ["language"] };
}

function firstForm({ query, site, freshness }: SearchRequest, region = "wt-wt"): URLSearchParams {
  // Unquoted, a word such as !w redirects to another site.
  const words = query.replace(/(?<=^|\s)(?:!\S+|\S+!(?=\s|$))|^\\\S+/g, '"$&"');
  return new URLSearchParams({
    q: withSiteOperator(words, site),
    b: "",
    kl: region,
    ...(freshness && { df: freshness.charAt(0) }),
  });
}
