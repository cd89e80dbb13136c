import { ToolError } from "@org/mcp-shared";
import type { Requester } from "@org/mcp-shared/http";
import { dayOf, today } from "../market/calendar.ts";
import {
  type LastPrice,
  type PriceProvider,
  type Provenance,
  type Series,
  type SeriesRequest,
  UNKNOWN_CURRENCY,
} from "../market/provider.ts";
import { closeBefore, type PreviousClose } from "../market/quote.ts";
import { within } from "../market/window.ts";
import { type Chart, fetchChart, unknownSymbol } from "./chart.ts";
import { pricesOf } from "./prices.ts";

const QUOTE_CACHE_SECONDS = 15;
const SERIES_CACHE_SECONDS = 60;
const HOUR = 3600;
const ADJUSTED =
  "Prices are already adjusted for all splits up to today; adjClose also for dividends.";

export class YahooProvider implements PriceProvider {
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
      try {
        const daily = await ask("1mo", "1d");
        if (daily) previous = previousCloseIn(daily, price, dayOf(asOf));
      } catch (error) {
        // The price is worth having without its change.
        signal.throwIfAborted();
        if (!(error instanceof ToolError)) throw error;
        previous = { notes: [error.message] };
      }
    }
    const marketState = sessionAt(chart, Date.now() / 1000);
    return { ...this.#about(symbol, chart), price, asOf, marketState, ...previous };
  }

  async series(request: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { symbol, window, interval } = request;
    const query = { ...windowQuery(request), interval, events: "div,splits,capitalGains" };
    const cacheSeconds = SERIES_CACHE_SECONDS;
    const chart = await fetchChart(this.#api, { symbol, query, cacheSeconds, signal });
    const about = this.#about(symbol, chart);
    if (!chart) return { about, interval, bars: [], gaps: [], events: [] };

    const prices = within(pricesOf(chart), window);
    const last = prices.bars.at(-1);
    const { regularMarketTime: time, dataGranularity = interval } = chart.meta;
    if (last) about.notes.push(ADJUSTED);
    if (last && time && sessionAt(chart, time) === "open") {
      const asOf = chart.clock(time);
      if (dayOf(last.date) === dayOf(asOf))
        about.notes.push(`The last bar is unfinished, as of ${asOf}.`);
    }
    return { ...prices, about, interval: dataGranularity === "60m" ? "1h" : dataGranularity };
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

function windowQuery({ window, interval }: SeriesRequest): Record<string, string | number> {
  // Yahoo may answer `range=max` with quarterly bars, so that one goes by dates too.
  if (window.range && window.range !== "max") return { range: window.range };
  const { start = "1900-01-01", end = today() } = window;
  // The exchange's zone is unknown until the reply, so ask for enough to cover any.
  const spare = (interval === "1d" ? 48 : 14) * HOUR;
  return {
    period1: Date.parse(start) / 1000 - spare,
    period2: Math.max(Date.parse(start), Date.parse(end)) / 1000 + 24 * HOUR + spare,
  };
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
