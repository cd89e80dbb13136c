import { ToolError } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import type { ProviderAnswer, ProviderFactory, SearchRequest } from "../provider.ts";

const article = z.object({
  title: z.string(),
  snippet: z.string().default(""),
  timestamp: z.string().optional(),
});
const answer = z.union([
  z.object({ error: z.object({ code: z.string(), info: z.string() }) }),
  z.object({ query: z.object({ search: z.array(article) }) }),
]);

export const wikipedia: ProviderFactory = (http) => {
  const policy = { intervalMs: 200, cacheSeconds: 600, timeoutSeconds: 8, retries: 1 };
  const api = http.provider("wikipedia", { ...policy, maxBytes: 1024 * 1024 });
  return {
    name: "wikipedia",
    description: "Wikipedia's articles only, through its search API.",
    recipient: "wikipedia.org",
    filters: ["language"],
    search: (request, signal) => search(api, request, signal),
  };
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
  const { parseHTML } = await import("linkedom");
  const results = articles.map(({ title, snippet, timestamp }) => ({
    title,
    url: `${origin}/wiki/${pathOf(title)}`,
    snippet: parseHTML(`<div>${snippet}</div>`).document.documentElement.textContent ?? "",
    date: timestamp?.match(/^\d{4}-\d\d-\d\d/)?.[0],
  }));
  return { results, applied: ["language"] };
}

/** The API reports its errors under status 200. */
function readArticles(reply: Reply): Array<z.output<typeof article>> {
  const body = reply.json(answer);
  if ("query" in body) return body.query.search;
  const code = body.error.code === "ratelimited" ? "rate_limited" : "upstream_unavailable";
  throw new ToolError(code, `Wikipedia refused the search: ${body.error.info}`);
}

function pathOf(title: string): string {
  const encoded = encodeURIComponent(title.replaceAll(" ", "_").toWellFormed());
  return encoded.replace(/%2F|%3A|%2C/g, decodeURIComponent);
}
