import { ToolError } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import { oneLine } from "@org/mcp-shared/text";
import * as z from "zod";
import { type Batch, collectPage } from "../paging.ts";
import {
  type ProviderAnswer,
  type ProviderFactory,
  SEARCH_POLICY,
  withSiteOperator,
} from "../provider.ts";
import { blocked, missingSetting } from "../refusals.ts";
import { optionalText, type SearchResult } from "../results.ts";

/** A page with fewer results than one engine gives is the last. */
const FULL_PAGE = 10;

const answer = z.object({
  results: z.array(
    z.object({
      url: optionalText,
      title: optionalText,
      content: optionalText,
      publishedDate: optionalText,
    }),
  ),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

export const searxng: ProviderFactory = (http, { searxngUrl, providerUrl }) => {
  const api = http.provider("searxng", { ...SEARCH_POLICY, intervalMs: 100 });
  const replacement = providerUrl.findLast(({ provider }) => provider === "searxng");
  const base = URL.parse(searxngUrl ?? URL.parse(replacement?.url ?? "")?.origin ?? "");
  return {
    name: "searxng",
    description: "The whole web, through the user's own SearXNG instance.",
    recipient: base?.host ?? "the host in SEARXNG_URL",
    access: base ? "configured" : "unconfigured",
    filters: ["site", "freshness", "language"],
    async search(request, signal): Promise<ProviderAnswer> {
      if (!base) throw missingSetting("SearXNG", "SEARXNG_URL");
      const endpoint = new URL(base);
      endpoint.pathname = `${base.pathname.replace(/(\/search)?\/?$/, "")}/search`;
      // Unquoted, !word picks an engine or redirects, :word a language and <3 a time limit.
      const words = request.query.replace(/(?<=^|\s)[!:<]\S+/g, '"$&"');
      const query = {
        q: withSiteOperator(words, request.site),
        format: "json",
        time_range: request.freshness,
        language: request.language?.replace(/-[a-z]{2}$/, (region) => region.toUpperCase()),
      };
      const read = async (pageno: number): Promise<Batch> => {
        const options = { query: { ...query, pageno }, signal };
        const results = await api.request(endpoint.href, options, readResults);
        const goesOn = results.length >= FULL_PAGE || request.page > 1;
        return { results, next: goesOn ? (): Promise<Batch> => read(pageno + 1) : undefined };
      };
      return { ...(await collectPage(request, () => read(1))), markup: "html" };
    },
  };
};

function readResults(reply: Reply): SearchResult[] {
  if (reply.status === 403) {
    const message = "SearXNG refuses JSON: search.formats in its settings.yml must list json.";
    throw new ToolError("not_configured", message, {
      hint: "Ask the user to add json to search.formats, and to restart SearXNG.",
    });
  }
  if (reply.status === 401) {
    throw new ToolError("not_configured", "SearXNG wants a valid login.", {
      hint: "Ask the user to put the name and password into SEARXNG_URL.",
    });
  }
  if (reply.ok && /^\s*<.*(captcha|challenge|not a bot)/is.test(reply.text())) {
    throw blocked("SearXNG");
  }
  const { results, unresponsive_engines: down } = reply.json(answer);
  if (results.length === 0 && down.length > 0) {
    const reasons = oneLine(
      down.map((pair) => pair.filter((part) => typeof part === "string").join(": ")).join("; "),
      200,
    );
    throw new ToolError("upstream_unavailable", `SearXNG's engines did not answer (${reasons}).`);
  }
  return results.map(({ url, title, content, publishedDate }) => ({
    url,
    title,
    snippet: content,
    date: publishedDate,
  }));
}
