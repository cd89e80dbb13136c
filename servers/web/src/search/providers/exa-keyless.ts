// Without a key, Exa is reached through its hosted MCP server, which answers in prose.
import { ToolError, tryParseJson } from "@org/mcp-shared";
import type { Reply, Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import type { SearchRequest } from "../provider.ts";
import { blocked, overQuota } from "../refusals.ts";
import type { SearchResult } from "../results.ts";

const ENDPOINT = "https://mcp.exa.ai/mcp";
const HEADERS = { accept: "application/json, text/event-stream" };
/** Page text may hold the divider too, so only one before the head of a result counts. */
const DIVIDER = /\n\n---\n\n(?=Title: .*\nURL: )/;
const RESULT =
  /^Title: (.*)\nURL: (.*)(?:\nPublished: (.*))?(?:\nAuthor: .*)?(?:\n(?:Highlights|Text):)?/;
const LIMIT_WORDS = /rate.?limit|quota|too many requests/i;

const message = z.object({
  result: z.object({
    isError: z.boolean().optional(),
    content: z.array(z.object({ text: z.string() })),
  }),
});

export function searchKeyless(
  api: Requester,
  { query, limit, page }: SearchRequest,
  signal: AbortSignal,
): Promise<SearchResult[]> {
  const params = { name: "web_search_exa", arguments: { query, numResults: page * limit } };
  const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
  return api.request(ENDPOINT, { body, headers: HEADERS, signal }, readResults);
}

function readResults(reply: Reply): SearchResult[] {
  if (reply.status === 429) throw overQuota("Exa", reply.retryAfterSeconds);
  if (reply.status === 403) throw blocked("Exa");
  reply.assertOk();
  const body = reply.text();
  const events = body
    .split(/\r?\n/)
    .flatMap((line) => (line.startsWith("data:") ? line.slice(5) : []));
  const [result] = [body, ...events].flatMap(
    (json) => message.safeParse(tryParseJson(json)).data?.result ?? [],
  );
  const text =
    result && !result.isError ? result.content.map(({ text }) => text).join("\n\n---\n\n") : "";
  if (text.startsWith("No search results found")) return [];
  const results = text.split(DIVIDER).flatMap(readResult);
  if (results.length > 0) return results;
  if (LIMIT_WORDS.test(body)) throw overQuota("Exa", reply.retryAfterSeconds);
  throw new ToolError("upstream_unavailable", "The reply from Exa holds no search results.");
}

function readResult(block: string): SearchResult[] {
  const [head, title = "", url = "", date] = RESULT.exec(block) ?? [];
  if (!head) return [];
  return [{ title: title === "N/A" ? "" : title, url, snippet: block.slice(head.length), date }];
}
