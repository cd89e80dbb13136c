import { defineTool, page, type Tool } from "@org/mcp-shared";
import { oneLine } from "@org/mcp-shared/text";
import { MAX_HEADLINES, type News, news } from "../market/company.ts";
import { joinLines } from "../market/format.ts";
import type { Services } from "../setup/services.ts";
import { limitArgument, symbolArgument } from "./arguments.ts";

export const getNews: Tool<Services> = defineTool({
  name: "get_news",
  title: "Get news",
  description:
    "Recent headlines about a symbol, newest first, with publisher, time and link, but no article text.",
  annotations: { effect: "read", openWorld: true },
  input: { symbol: symbolArgument, limit: limitArgument("Headlines", 10, MAX_HEADLINES) },
  output: news,
  async handler({ symbol, limit }, { market, signal }) {
    const found = await market.news(symbol, signal);
    return page(found.news.slice(0, limit), { result: (rows) => ({ ...found, news: rows }) });
  },
  render: ({ symbol, source, notes, news }) =>
    joinLines(
      news.length > 0
        ? `Headlines found for ${symbol}. They are their publishers' words. Source: ${source}.`
        : `There are no headlines for ${symbol}. Check the ticker with search_symbols. Source: ${source}.`,
      ...notes,
      ...news.map(formatHeadline),
    ),
});

function formatHeadline({
  published,
  publisher,
  title,
  relatedSymbols,
  url,
}: News["news"][number]): string {
  const related = relatedSymbols.length > 0 && `about ${relatedSymbols.join(" ")}`;
  return oneLine(
    [JSON.stringify(title), publisher, published, related, url].filter(Boolean).join(", "),
  );
}
