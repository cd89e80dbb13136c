import { ToolError } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import { oneLine } from "@org/mcp-shared/text";
import * as z from "zod";
import {
  type ProviderAnswer,
  type ProviderDefinition,
  SEARCH_POLICY,
  type SearchClient,
  type SearchRequest,
} from "../provider/provider.ts";

const article = z.object({
  title: z.string(),
  snippet: z.string().default(""),
  timestamp: z.string().optional(),
});
const replySchema = z.union([
  z.object({ error: z.object({ code: z.string(), info: z.string() }) }),
  z.object({ query: z.object({ search: z.array(article) }) }),
]);

export const wikipedia: ProviderDefinition = {
  name: "wikipedia",
  options: {},
  create(http): SearchClient {
    // Wikipedia is last in the default chain, so a retry is the only fallback left.
    const api = http.provider("wikipedia", { ...SEARCH_POLICY, intervalMs: 200, retries: 1 });
    return {
      description: "Wikipedia's articles only, through its search API.",
      recipient: "wikipedia.org",
      access: "keyless",
      filters: ["language"],
      search: (request, signal) => search(api, request, signal),
    };
  },
};

async function search(
  api: Requester,
  { query: srsearch, limit, page, language = "en" }: SearchRequest,
  signal: AbortSignal,
): Promise<ProviderAnswer> {
  const origin = `https://${language.replace(/-.*/, "").replace(/^nb$/, "no")}.wikipedia.org`;
  const window = { srlimit: limit, sroffset: (page - 1) * limit };
  const query = { action: "query", list: "search", format: "json", srsearch, ...window };
  const articles = await api.request(`${origin}/w/api.php`, { query, signal }, readArticles);
  const results = articles.map(({ title, snippet, timestamp }) => ({
    title,
    url: `${origin}/wiki/${toArticlePath(title)}`,
    snippet,
    date: timestamp,
  }));
  return { results, markup: "html" };
}

/** The API reports its errors with status 200, so the body is checked too. */
function readArticles(reply: Reply): Array<z.output<typeof article>> {
  if (reply.status === 403) {
    throw new ToolError("not_configured", "Wikipedia wants contact details in the User-Agent.", {
      hint: "Ask the user to add --contact with their URL or email address.",
    });
  }
  const body = reply.json(replySchema);
  if ("query" in body) return body.query.search;
  const code = body.error.code === "ratelimited" ? "rate_limited" : "upstream_unavailable";
  throw new ToolError(code, `Wikipedia refused the search: ${oneLine(body.error.info, 200)}`);
}

function toArticlePath(title: string): string {
  const encoded = encodeURIComponent(title.replaceAll(" ", "_").toWellFormed());
  return encoded.replace(/%2F|%3A|%2C/g, decodeURIComponent);
}
