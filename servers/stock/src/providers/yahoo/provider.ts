import { option, orToolError, ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { addDays, dayOf } from "../../market/calendar.ts";
import { checkPrices } from "../../market/check-prices.ts";
import type { Listing, News, Profile } from "../../market/company.ts";
import type { KeyStatistics } from "../../market/key-statistics.ts";
import {
  type LastPrice,
  type Provenance,
  type Series,
  type SeriesRequest,
  UNKNOWN_CURRENCY,
} from "../../market/prices.ts";
import type { Provider, ProviderDefinition } from "../../market/provider.ts";
import { findPreviousClose, type PreviousClose } from "../../market/quote.ts";
import type { Statements, StatementsRequest } from "../../market/statements.ts";
import { sliceToWindow } from "../../market/window.ts";
import { type Chart, type ChartRequest, fetchChart, unknownSymbolError } from "./chart.ts";
import { toPrices } from "./prices.ts";
import { YahooSession } from "./session.ts";
import { windowQuery } from "./window-query.ts";

/** Yahoo publishes no quota. Its 429 is a block, which more requests make longer. */
const POLICY = { intervalMs: 100, coolDownSeconds: 60 };
const QUOTE_CACHE_SECONDS = 15;
const SERIES_CACHE_SECONDS = 60;
const ADJUSTED_NOTE =
  "Prices are already adjusted for all splits up to today; adjClose also for dividends.";

export const yahoo: ProviderDefinition<{ yahooUserAgent: string }> = {
  name: "yahoo",
  methods: ["lastPrice", "series", "statements", "keyStatistics", "search", "news", "profile"],
  options: {
    yahooUserAgent: option.value(
      "TEXT",
      "The User-Agent sent to Yahoo. Try another if every request is rate limited.",
      z
        .string()
        .regex(/^[ -~]+$/, "must be one line of ASCII text")
        .default(`Mozilla/5.0 (compatible; mcp-stock/${manifest.version})`),
    ),
  },
  create: ({ yahooUserAgent }, http) =>
    new YahooProvider(withUserAgent(http.provider(yahoo.name, POLICY), yahooUserAgent)),
};

/** Prices, statements, search and news from Yahoo Finance's unofficial endpoints. */
export class YahooProvider implements Provider {
  readonly name = yahoo.name;
  readonly #api: Requester;
  readonly #session: YahooSession;

  constructor(api: Requester) {
    this.#api = api;
    this.#session = new YahooSession(api);
  }

  async lastPrice(symbol: string, signal: AbortSignal): Promise<LastPrice> {
    const fetchRange = (range: string, interval: string): Promise<Chart | undefined> =>
      fetchChart(this.#api, {
        symbol,
        query: { range, interval },
        cacheSeconds: QUOTE_CACHE_SECONDS,
        signal,
      });
    // Only an intraday reply names the true previous close.
    const chart = await fetchRange("1d", "5m");
    const { regularMarketPrice: price, regularMarketTime: time } = chart?.meta ?? {};
    if (!chart || price === undefined || !time) throw unknownSymbolError(symbol);
    const asOf = chart.toLocalTime(time);

    let previous = readPreviousClose(chart, price, dayOf(asOf));
    if (previous.previousClose === undefined) {
      // If this second request fails, the price is still returned, without its change.
      const daily = await orToolError(fetchRange("1mo", "1d"), signal);
      if (daily instanceof ToolError) previous = { notes: [daily.message] };
      else if (daily) previous = readPreviousClose(daily, price, dayOf(asOf));
    }
    const marketState = marketStateAt(chart, Date.now() / 1000);
    return { ...this.#provenance(symbol, chart), price, asOf, marketState, ...previous };
  }

  async series(request: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { symbol, window, interval, leadDays = 0 } = request;
    const query: ChartRequest["query"] = {
      ...windowQuery(request),
      interval,
      events: "div,splits,capitalGains",
    };
    const cacheSeconds = SERIES_CACHE_SECONDS;
    const chart = await fetchChart(this.#api, { symbol, query, cacheSeconds, signal });
    const provenance = this.#provenance(symbol, chart);
    if (!chart) {
      return { ...sliceToWindow({ bars: [], gaps: [], events: [] }, {}), provenance, interval };
    }

    // A reply to a `range` query already covers exactly that range, so it is not cut.
    const prices = sliceToWindow(toPrices(chart), "range" in query ? {} : window);
    const last = prices.bars.at(-1);
    const { regularMarketTime: time, dataGranularity = interval, firstTradeDate = 0 } = chart.meta;
    if (last) provenance.notes.push(ADJUSTED_NOTE);
    if (query.period1 === 0 && firstTradeDate < 0) {
      const since = dayOf(chart.toLocalTime(firstTradeDate));
      provenance.notes.push(`Yahoo lists it since ${since}. For prices before 1970, give "start".`);
    }
    if (last && time && marketStateAt(chart, time) === "open") {
      const asOf = chart.toLocalTime(time);
      if (dayOf(last.date) === dayOf(asOf)) {
        provenance.notes.push(`The last bar is unfinished, as of ${asOf}.`);
      }
    }
    // The earlier bars start on the same day whether the window came as a range or as dates. Later
    // pages use dates, and their indicator values must agree with the first page.
    const [first] = prices.bars;
    const leadStart = first ? addDays(dayOf(first.date), -leadDays) : "";
    const earlierBars = prices.earlierBars.filter(({ date }) => date >= leadStart);
    return {
      ...prices,
      earlierBars,
      provenance,
      interval: dataGranularity === "60m" ? "1h" : dataGranularity,
    };
  }

  async statements(request: StatementsRequest, signal: AbortSignal): Promise<Statements> {
    const { fetchStatements } = await import("./timeseries.ts");
    return fetchStatements(this.#api, request, signal);
  }

  async keyStatistics(symbol: string, signal: AbortSignal): Promise<KeyStatistics> {
    const { fetchKeyStatistics } = await import("./quote-summary.ts");
    return fetchKeyStatistics(this.#session, symbol, signal);
  }

  async search(query: string, signal: AbortSignal): Promise<Listing[]> {
    const { fetchListings } = await import("./search.ts");
    return fetchListings(this.#api, query, signal);
  }

  async news(symbol: string, signal: AbortSignal): Promise<News> {
    const { fetchNews } = await import("./search.ts");
    return fetchNews(this.#api, symbol, signal);
  }

  async profile(symbol: string, signal: AbortSignal): Promise<Profile> {
    const listing = (await this.search(symbol, signal)).find((found) => found.symbol === symbol);
    if (!listing) throw new ToolError("not_found", `Yahoo does not list ${symbol}.`);
    return { ...listing, notes: [] };
  }

  #provenance(symbol: string, chart: Chart | undefined): Provenance {
    const meta = chart?.meta;
    return {
      symbol,
      name: meta?.longName ?? meta?.shortName,
      exchange: meta?.fullExchangeName ?? meta?.exchangeName,
      type: meta?.instrumentType?.toLowerCase(),
      currency: meta?.currency ?? UNKNOWN_CURRENCY,
      timeZone: meta?.exchangeTimezoneName,
      source: this.name,
      notes: [],
    };
  }
}

/** Sets the header on each request, because all providers share the HTTP client and its default. */
function withUserAgent(api: Requester, userAgent: string): Requester {
  const withHeader = <Request extends { headers?: object }>(request: Request): Request => ({
    ...request,
    headers: { ...request.headers, "user-agent": userAgent },
  });
  return {
    request: (url, request, read) => api.request(url, withHeader(request), read),
    json: (url, schema, request) => api.json(url, schema, withHeader(request)),
  };
}

function readPreviousClose(chart: Chart, price: number, day: string): PreviousClose {
  const { previousClose, dataGranularity } = chart.meta;
  if (previousClose !== undefined || dataGranularity !== "1d") return { previousClose, notes: [] };
  const prices = checkPrices(toPrices(chart), chart.meta.instrumentType?.toLowerCase());
  const last = prices.bars.at(-1);
  // Yahoo stamps a fund's closing price with the next morning.
  const isLastClose =
    last?.close === price && findPreviousClose(day, prices).previousCloseDate === last.date;
  return findPreviousClose(isLastClose ? last.date : day, prices);
}

function marketStateAt({ meta }: Chart, seconds: number): LastPrice["marketState"] {
  if (!meta.currentTradingPeriod) return undefined;
  const { pre, regular, post } = meta.currentTradingPeriod;
  const contains = (period: typeof pre): boolean =>
    period !== undefined && period.start <= seconds && seconds < period.end;
  if (contains(regular)) return "open";
  if (contains(pre)) return "pre";
  return contains(post) ? "post" : "closed";
}
