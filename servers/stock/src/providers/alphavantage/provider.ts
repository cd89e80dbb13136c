import { orToolError, ToolError } from "@org/mcp-shared";
import { dayOf } from "../../market/calendar.ts";
import type { Listing, Profile } from "../../market/company.ts";
import {
  INTRADAY_MINUTES,
  type LastPrice,
  type Provenance,
  type Series,
  type SeriesRequest,
  UNKNOWN_CURRENCY,
} from "../../market/prices.ts";
import type { Provider } from "../../market/provider.ts";
import { normalizeQuery } from "../../market/symbols.ts";
import { sliceToWindow } from "../../market/window.ts";
import {
  type AlphaVantageApi,
  fromAlphaVantage,
  toAlphaVantage,
  unknownSymbolError,
} from "./api.ts";
import { alphaVantage } from "./definition.ts";
import { overviewReply, quoteReply, searchReply, seriesReply } from "./replies.ts";

/** A free key allows only 25 calls a day, so replies are cached for a long time. */
const CACHE_SECONDS = { quote: 300, series: 900, profile: 86_400 };
const FREE_BARS = 100;
const UNADJUSTED_NOTE =
  "Alpha Vantage's prices are as traded, not adjusted for splits, so a split that is not listed here looks like a fall. Only adjClose, if given, is adjusted.";

/** Prices, search and company profiles from Alpha Vantage, which needs an API key. */
export class AlphaVantageProvider implements Provider {
  readonly name = alphaVantage.name;
  readonly isMetered = true;
  readonly #api: AlphaVantageApi;
  /** Set when a paid feature is refused, so that no more of the quota is spent on paid features. */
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
    if (!price || !asOf) throw unknownSymbolError(symbol);
    return { ...this.#provenance(symbol), price, previousClose: previousClose || undefined, asOf };
  }

  async series(request: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { symbol, window, interval, leadDays } = request;
    if (interval === "2m") throw new ToolError("unsupported", "Alpha Vantage has no 2m bars.");
    const fetchSeries = (
      query: Record<string, string>,
    ): ReturnType<typeof seriesReply.parseAsync> =>
      this.#api.call(seriesReply, {
        query: { ...query, symbol: toAlphaVantage(symbol) },
        cacheSeconds: CACHE_SECONDS.series,
        signal,
      });
    const intraday = interval !== "1d" && {
      function: "TIME_SERIES_INTRADAY",
      interval: `${INTRADAY_MINUTES[interval]}min`,
      // By default, intraday bars are adjusted for splits and dividends, and run from 04:00 to 20:00.
      adjusted: "false",
      extended_hours: "false",
    };
    const recent = await fetchSeries(intraday || { function: "TIME_SERIES_DAILY" });
    const provenance = { ...this.#provenance(symbol), timeZone: recent.timeZone };
    provenance.notes.push(UNADJUSTED_NOTE);
    const series = { ...sliceToWindow(recent, window), provenance, interval };
    const isCovered = series.earlierBars.length > 0 && !leadDays;
    if (isCovered || recent.bars.length < FREE_BARS) return series;

    if (!this.#isFreeKey) {
      const query = intraday || { function: "TIME_SERIES_DAILY_ADJUSTED" };
      const full = await orToolError(fetchSeries({ ...query, outputsize: "full" }), signal);
      if (!(full instanceof ToolError)) {
        const longer = { ...series, ...sliceToWindow(full, window) };
        if (!intraday || longer.earlierBars.length > 0) return longer;
        return withLimitNote(longer, "Alpha Vantage gave intraday bars for only its last 30 days.");
      }
      this.#isFreeKey = full.code === "unsupported";
    }
    const limitNote = `Alpha Vantage gave only its last ${FREE_BARS} bars, from ${dayOf(recent.bars[0]?.date ?? "")} on. More need a paid key.`;
    return withLimitNote(series, limitNote);
  }

  async search(query: string, signal: AbortSignal): Promise<Listing[]> {
    const { bestMatches } = await this.#api.call(searchReply, {
      query: { function: "SYMBOL_SEARCH", keywords: normalizeQuery(query) },
      cacheSeconds: CACHE_SECONDS.profile,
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
      cacheSeconds: CACHE_SECONDS.profile,
      signal,
    });
    if (!overview.Name) throw unknownSymbolError(symbol);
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

  #provenance(symbol: string): Provenance {
    const penceNote =
      "Alpha Vantage names no currency. Most London prices are in pence, not pounds.";
    const notes = /\.L(ON)?$/.test(symbol) ? [penceNote] : [];
    return { symbol, currency: UNKNOWN_CURRENCY, source: this.name, notes };
  }
}

/** Says that the source did not reach back to the start of the window. */
function withLimitNote(series: Series, note: string): Series {
  // The caller would take an empty result to mean that there was no trading.
  if (series.bars.length === 0 && series.earlierBars.length === 0) {
    throw new ToolError("unsupported", note, { hint: "Ask for a later window." });
  }
  const { provenance } = series;
  return { ...series, provenance: { ...provenance, notes: [note, ...provenance.notes] } };
}
