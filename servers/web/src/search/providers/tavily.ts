import { option, ToolError, tryParseJson } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import * as z from "zod";
import { blockedError, quotaError, rejectedKeyError } from "../provider/errors.ts";
import { takeRequestedPage } from "../provider/paging.ts";
import {
  type ProviderAnswer,
  type ProviderDefinition,
  SEARCH_POLICY,
  type SearchClient,
} from "../provider/provider.ts";
import { optionalText, type SearchResult } from "../provider/results.ts";

const ENDPOINT = "https://api.tavily.com/search";
const MAX_RESULTS = 20;
const OVER_QUOTA_STATUSES = new Set([432, 433]);

const replySchema = z.object({
  results: z.array(
    z.object({
      title: optionalText,
      url: z.string(),
      content: optionalText,
      published_date: optionalText,
    }),
  ),
});
const keylessLimit = z.object({
  error: z.object({
    code: z.string().regex(/cap|limit|quota/i),
    retry_after_seconds: z.number().nullish(),
  }),
});

export const tavily: ProviderDefinition<{ tavilyApiKey: string | undefined }> = {
  name: "tavily",
  options: {
    tavilyApiKey: option.secret("TAVILY_API_KEY", "Key for Tavily, which also works without one."),
  },
  create(http, { tavilyApiKey: key }): SearchClient {
    // A free key allows 100 requests a minute.
    const api = http.provider("tavily", { ...SEARCH_POLICY, intervalMs: 600 });
    const headers: Record<string, string> = key
      ? { authorization: `Bearer ${key}` }
      : { "x-tavily-access-mode": "keyless" };
    return {
      description: "The whole web, with long snippets. Without a key, a small daily allowance.",
      recipient: "api.tavily.com",
      access: key ? "configured" : "keyless",
      filters: ["site", "freshness"],
      async search(request, signal): Promise<ProviderAnswer> {
        const { query, site, freshness, limit, page } = request;
        if (page * limit > MAX_RESULTS) {
          throw new ToolError(
            "unsupported",
            `Tavily gives only the first ${MAX_RESULTS} results.`,
            {
              hint: "Use another provider, or other words.",
            },
          );
        }
        const body = {
          query,
          max_results: page * limit,
          time_range: freshness,
          include_domains: site && [site],
        };
        const results = await api.request(ENDPOINT, { body, headers, signal }, (reply) =>
          readResults(reply, Boolean(key)),
        );
        return { results: takeRequestedPage(results, request), markup: "markdown" };
      },
    };
  },
};

function readResults(reply: Reply, hasKey: boolean): SearchResult[] {
  const { status } = reply;
  const cap = keylessLimit.safeParse(tryParseJson(reply.text())).data?.error;
  if (cap || OVER_QUOTA_STATUSES.has(status)) {
    throw quotaError("Tavily", cap?.retry_after_seconds ?? reply.retryAfterSeconds);
  }
  if (status === 401 && hasKey) throw rejectedKeyError("Tavily", "TAVILY_API_KEY");
  if (status === 401 || status === 403) throw blockedError("Tavily");
  return reply.json(replySchema).results.map(({ title, url, content, published_date }) => ({
    title,
    url,
    snippet: content,
    date: published_date,
  }));
}
