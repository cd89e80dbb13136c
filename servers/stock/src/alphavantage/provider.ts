import { orToolError, ToolError } from "@org/mcp-shared";
import type { Listing, Profile } from "../company/records.ts";
import { dayOf } from "../market/calendar.ts";
import {
  INTRADAY_MINUTES,
  type LastPrice,
  type Provenance,
  type Series,
  type SeriesRequest,
  UNKNOWN_CURRENCY,
} from "../market/prices.ts";
import type { Provider } from "../market/provider.ts";
import { foldQuery } from "../market/symbols.ts";
import { cutTo } from "../market/window.ts";
import { type AlphaVantageApi, unknownSymbol } from "./api.ts";
import { overviewReply, quoteReply, searchReply, seriesReply } from "./replies.ts";
import { fromAlphaVantage, toAlphaVantage } from "./symbols.ts";

/** A free key has 25 calls a day, so replies are kept long. */
const CACHE_SECONDS = { quote: 300, series: 900, facts: 86_400 };
const FREE_BARS = 100;
const UNADJUSTED =
  "Prices are as traded, not adjusted for splits, so a split looks like a fall. Only adjClose, if given, is adjusted.";

export class AlphaVantageProvider implements Provider {
  readonly name = "alphavantage";
  readonly isMetered = true;
  readonly #api: AlphaVantageApi;
  /** Learnt from the first refusal, so that no more calls are spent on paid features. */
  #isFreeKey = false;

  constructor(api: AlphaVantageApi) {
    this.#api = api;
  }

  async lastPrice(symbol: string, signal: AbortSignal): Promise<LastPrice> {
    const { "Global Quote": quote } = await this.#api.call(quoteReply, {
      query: { function: "GLOBAL_QUOTE", symbol: toAlphaVantage(symbol) },
      cacheSeconds: CACHE_SECONDS.quote,
      signal,
    });
    const { price, "previous close": previousClose, "latest trading day": asOf } = quote;
    if (!price || !asOf) throw unknownSymbol(symbol);
    return { ...this.#about(symbol), price, previousClose: previousClose || undefined, asOf };
  }

  async series(request: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { symbol, window, interval, leadDays } = request;
    if (interval === "2m") throw new ToolError("unsupported", "Alpha Vantage has no 2m bars.");
    const ask = (query: Record<string, string>): ReturnType<typeof seriesReply.parseAsync> =>
      this.#api.call(seriesReply, {
        query: { ...query, symbol: toAlphaVantage(symbol) },
        cacheSeconds: CACHE_SECONDS.series,
        signal,
      });
    const intraday = interval !== "1d" && {
      function: "TIME_SERIES_INTRADAY",
      interval: `${INTRADAY_MINUTES[interval]}min`,
    };
    const recent = await ask(intraday || { function: "TIME_SERIES_DAILY" });
    const about = { ...this.#about(symbol), timeZone: recent.timeZone };
    about.notes.push(UNADJUSTED);
    const series = { ...cutTo(recent, window), about, interval };
    const isCovered = series.earlier.length > 0 && !leadDays;
    if (isCovered || recent.bars.length < FREE_BARS) return series;

    if (!this.#isFreeKey) {
      const query = intraday || { function: "TIME_SERIES_DAILY_ADJUSTED" };
      const full = await orToolError(ask({ ...query, outputsize: "full" }), signal);
      if (!(full instanceof ToolError)) return { ...series, ...cutTo(full, window) };
      this.#isFreeKey = full.code === "unsupported";
    }
    const limit = `Alpha Vantage gave only its last ${FREE_BARS} bars, from ${dayOf(recent.bars[0]?.date ?? "")} on. More need a paid key.`;
    // An empty result would read as "no trading".
    if (series.bars.length === 0 && series.earlier.length === 0) {
      throw new ToolError("unsupported", limit, { hint: "Ask for a later window." });
    }
    about.notes.unshift(limit);
    return series;
  }

  async search(query: string, signal: AbortSignal): Promise<Listing[]> {
    const { bestMatches } = await this.#api.call(searchReply, {
      query: { function: "SYMBOL_SEARCH", keywords: foldQuery(query) },
      cacheSeconds: CACHE_SECONDS.facts,
      signal,
    });
    return bestMatches.map(({ symbol, name, type, region, currency }) => ({
      symbol: fromAlphaVantage(symbol),
      name,
      type: type?.toLowerCase(),
      exchange: region,
      currency,
      source: this.name,
    }));
  }

  async profile(symbol: string, signal: AbortSignal): Promise<Profile> {
    const overview = await this.#api.call(overviewReply, {
      query: { function: "OVERVIEW", symbol: toAlphaVantage(symbol) },
      cacheSeconds: CACHE_SECONDS.facts,
      signal,
    });
    if (!overview.Name) throw unknownSymbol(symbol);
    return {
      symbol,
      name: overview.Name,
      description: overview.Description,
      exchange: overview.Exchange,
      currency: overview.Currency,
      sector: overview.Sector,
      industry: overview.Industry,
      fiscalYearEnd: overview.FiscalYearEnd,
      source: this.name,
      notes: [],
    };
  }

  #about(symbol: string): Provenance {
    const pence = "Alpha Vantage names no currency. Most London prices are in pence, not pounds.";
    const notes = /\.L(ON)?$/.test(symbol) ? [pence] : [];
    return { symbol, currency: UNKNOWN_CURRENCY, source: this.name, notes };
  }
}
