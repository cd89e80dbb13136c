import { orToolError, ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import type { Listing, News, Profile } from "../company/records.ts";
import type { Statements, StatementsRequest } from "../company/statements.ts";
import { addDays, dayOf } from "../market/calendar.ts";
import {
  type LastPrice,
  type Provenance,
  type Series,
  type SeriesRequest,
  UNKNOWN_CURRENCY,
} from "../market/prices.ts";
import type { Provider } from "../market/provider.ts";
import { closeBefore, type PreviousClose } from "../market/quote.ts";
import { cutTo } from "../market/window.ts";
import { type Chart, type ChartRequest, fetchChart, unknownSymbol } from "./chart.ts";
import { pricesOf } from "./prices.ts";
import { fetchListings, fetchNews } from "./search.ts";
import { fetchStatements } from "./timeseries.ts";
import { windowQuery } from "./window-query.ts";

const QUOTE_CACHE_SECONDS = 15;
const SERIES_CACHE_SECONDS = 60;
const ADJUSTED =
  "Prices are already adjusted for all splits up to today; adjClose also for dividends.";

export class YahooProvider implements Provider {
  readonly name = "yahoo";
  readonly #api: Requester;

  constructor(api: Requester) {
    this.#api = api;
  }

  async lastPrice(symbol: string, signal: AbortSignal): Promise<LastPrice> {
    const ask = (range: string, interval: string): Promise<Chart | undefined> =>
      fetchChart(this.#api, {
        symbol,
        query: { range, interval },
        cacheSeconds: QUOTE_CACHE_SECONDS,
        signal,
      });
    // Only an intraday reply names the true previous close.
    const chart = await ask("1d", "5m");
    const { regularMarketPrice: price, regularMarketTime: time } = chart?.meta ?? {};
    if (!chart || price === undefined || !time) throw unknownSymbol(symbol);
    const asOf = chart.clock(time);

    let previous = previousCloseIn(chart, price, dayOf(asOf));
    if (previous.previousClose === undefined) {
      // The price is worth having without its change.
      const daily = await orToolError(ask("1mo", "1d"), signal);
      if (daily instanceof ToolError) previous = { notes: [daily.message] };
      else if (daily) previous = previousCloseIn(daily, price, dayOf(asOf));
    }
    const marketState = sessionAt(chart, Date.now() / 1000);
    return { ...this.#about(symbol, chart), price, asOf, marketState, ...previous };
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
    const about = this.#about(symbol, chart);
    if (!chart) return { about, interval, earlier: [], bars: [], gaps: [], events: [] };

    // What Yahoo gives for a range of its own is that range.
    const prices = cutTo(pricesOf(chart), "range" in query ? {} : window);
    const last = prices.bars.at(-1);
    const { regularMarketTime: time, dataGranularity = interval, firstTradeDate = 0 } = chart.meta;
    if (last) about.notes.push(ADJUSTED);
    if (query.period1 === 0 && firstTradeDate < 0) {
      const since = dayOf(chart.clock(firstTradeDate));
      about.notes.push(`Yahoo lists it since ${since}. For prices before 1970, give "start".`);
    }
    if (last && time && sessionAt(chart, time) === "open") {
      const asOf = chart.clock(time);
      if (dayOf(last.date) === dayOf(asOf)) {
        about.notes.push(`The last bar is unfinished, as of ${asOf}.`);
      }
    }
    // The same lead whether the window came as a range or as its days, so that pages agree.
    const [first] = prices.bars;
    const leadStart = first ? addDays(dayOf(first.date), -leadDays) : "";
    const earlier = prices.earlier.filter(({ date }) => date >= leadStart);
    return {
      ...prices,
      earlier,
      about,
      interval: dataGranularity === "60m" ? "1h" : dataGranularity,
    };
  }

  statements(request: StatementsRequest, signal: AbortSignal): Promise<Statements> {
    return fetchStatements(this.#api, request, signal);
  }

  search(query: string, signal: AbortSignal): Promise<Listing[]> {
    return fetchListings(this.#api, query, signal);
  }

  news(symbol: string, signal: AbortSignal): Promise<News> {
    return fetchNews(this.#api, symbol, signal);
  }

  async profile(symbol: string, signal: AbortSignal): Promise<Profile> {
    const listing = (await this.search(symbol, signal)).find((found) => found.symbol === symbol);
    if (!listing) throw new ToolError("not_found", `Yahoo does not list ${symbol}.`);
    return { ...listing, notes: [] };
  }

  #about(symbol: string, chart: Chart | undefined): Provenance {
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

function previousCloseIn(chart: Chart, price: number, day: string): PreviousClose {
  const { previousClose, dataGranularity } = chart.meta;
  if (previousClose !== undefined || dataGranularity !== "1d") return { previousClose, notes: [] };
  const prices = pricesOf(chart);
  const last = prices.bars.at(-1);
  // A fund's price is stamped on the morning after the day that it closed.
  const isLastClose =
    last?.close === price && closeBefore(day, prices).previousCloseDate === last.date;
  return closeBefore(isLastClose ? last.date : day, prices);
}

function sessionAt({ meta }: Chart, seconds: number): LastPrice["marketState"] {
  if (!meta.currentTradingPeriod) return undefined;
  const { pre, regular, post } = meta.currentTradingPeriod;
  const holds = (period: typeof pre): boolean =>
    period !== undefined && period.start <= seconds && seconds < period.end;
  if (holds(regular)) return "open";
  if (holds(pre)) return "pre";
  return holds(post) ? "post" : "closed";
}
