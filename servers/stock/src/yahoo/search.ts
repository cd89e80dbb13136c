import type { Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import type { Listing, News } from "../company/records.ts";
import { foldQuery } from "../market/symbols.ts";
import { maybe, seconds, text } from "./values.ts";

const URL_OF_SEARCH = "https://query1.finance.yahoo.com/v1/finance/search";
const LISTINGS = 20;
export const MAX_HEADLINES = 20;

const listings = z.object({
  quotes: z.array(
    z.object({
      symbol: text,
      longname: text,
      shortname: text,
      quoteType: text,
      exchDisp: text,
      sector: text,
      industry: text,
    }),
  ),
});

const headlines = z.object({
  news: z.array(
    z.object({
      title: text,
      publisher: text,
      link: text,
      providerPublishTime: maybe(seconds),
      relatedTickers: maybe(z.array(z.string())),
    }),
  ),
});

/** Without option contracts, and without the private companies that have no symbol. */
export async function fetchListings(
  api: Requester,
  query: string,
  signal: AbortSignal,
): Promise<Listing[]> {
  const { quotes } = await api.json(URL_OF_SEARCH, listings, {
    query: { q: foldQuery(query), quotesCount: LISTINGS, newsCount: 0, enableFuzzyQuery: false },
    cacheSeconds: 3600,
    signal,
  });
  return quotes.flatMap(({ symbol, longname, shortname, quoteType, exchDisp, ...rest }) =>
    symbol && quoteType !== "OPTION"
      ? {
          symbol,
          name: longname ?? shortname,
          type: quoteType?.toLowerCase(),
          exchange: exchDisp,
          ...rest,
          source: "yahoo",
        }
      : [],
  );
}

export async function fetchNews(
  api: Requester,
  symbol: string,
  signal: AbortSignal,
): Promise<News> {
  const reply = await api.json(URL_OF_SEARCH, headlines, {
    query: { q: symbol, quotesCount: 0, newsCount: MAX_HEADLINES, enableFuzzyQuery: false },
    cacheSeconds: 300,
    signal,
  });
  const news = reply.news
    .toSorted((a, b) => (b.providerPublishTime ?? 0) - (a.providerPublishTime ?? 0))
    .flatMap(({ title, publisher, link = "", providerPublishTime: time, relatedTickers = [] }) =>
      title && /^https?:\/\/\S+$/.test(link)
        ? {
            title,
            publisher,
            published: time ? new Date(time * 1000).toISOString().replace(".000", "") : undefined,
            url: link,
            relatedSymbols: relatedTickers,
          }
        : [],
    );
  return { symbol, source: "yahoo", notes: [], news };
}
