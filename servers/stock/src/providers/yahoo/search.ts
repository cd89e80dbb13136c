import type { Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import { type Listing, MAX_HEADLINES, type News } from "../../market/company.ts";
import { normalizeQuery } from "../../market/symbols.ts";
import { maybe, seconds, text } from "./schemas.ts";

const SEARCH_URL = "https://query1.finance.yahoo.com/v1/finance/search";
const MAX_LISTINGS = 20;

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

/** Leaves out option contracts, and private companies, which have no symbol. */
export async function fetchListings(
  api: Requester,
  query: string,
  signal: AbortSignal,
): Promise<Listing[]> {
  const { quotes } = await api.json(SEARCH_URL, listings, {
    query: {
      q: normalizeQuery(query),
      quotesCount: MAX_LISTINGS,
      newsCount: 0,
      enableFuzzyQuery: false,
    },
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
  const reply = await api.json(SEARCH_URL, headlines, {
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
