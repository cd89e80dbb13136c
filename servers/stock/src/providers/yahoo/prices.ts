import { addDays, dayOf } from "../../market/calendar.ts";
import { removeFloatNoise, roundSignificant } from "../../market/numbers.ts";
import type { Bar, CorporateAction, Prices } from "../../market/prices.ts";
import type { Chart } from "./chart.ts";

/** Reads the bars and events of a reply. Yahoo has already adjusted the prices for the splits. */
export function toPrices(chart: Chart): Prices {
  const { timestamp = [], indicators, meta, toLocalTime } = chart;
  const [quote] = indicators?.quote ?? [];
  const isIntraday = /\d[mh]$/.test(meta.dataGranularity ?? "");
  const entries = new Map<string, Bar | undefined>();

  timestamp.forEach((seconds, index) => {
    const price = (values: Array<number | null> | undefined): number | undefined => {
      const value = values?.[index];
      return typeof value === "number" ? removeFloatNoise(value) : undefined;
    };
    const date = isIntraday ? toLocalTime(seconds) : tradingDay(chart, seconds);
    const close = price(quote?.close);
    // Yahoo can send the last day twice. The later row is newer, and wins unless it is empty.
    if (close === undefined) entries.set(date, entries.get(date));
    else {
      entries.set(date, {
        date,
        open: price(quote?.open),
        high: price(quote?.high),
        low: price(quote?.low),
        close,
        adjClose: price(indicators?.adjclose?.[0]?.adjclose),
        volume: quote?.volume?.[index] ?? undefined,
      });
    }
  });
  return {
    bars: [...entries.values()].filter((bar) => bar !== undefined),
    gaps: [...entries.keys()].filter((date) => !entries.get(date)),
    events: toEvents(chart),
  };
}

function tradingDay({ toLocalTime, meta }: Chart, seconds: number): string {
  const time = toLocalTime(seconds);
  // Yahoo stamps some midnight bars an hour or two early. A real late trade keeps its own day.
  const isEarly = /T2[23]:00:00/.test(time) && seconds !== meta.regularMarketTime;
  return isEarly ? addDays(dayOf(time), 1) : dayOf(time);
}

/** The keys of the event records are ignored: they are bar times, and can be years off. */
function toEvents(chart: Chart): CorporateAction[] {
  const { dividends = {}, capitalGains = {}, splits = {} } = chart.events ?? {};
  const toPaymentEvents = (
    type: CorporateAction["type"],
    payments: typeof dividends,
  ): CorporateAction[] =>
    Object.values(payments).map(({ date, amount }) => ({
      date: tradingDay(chart, date),
      type,
      amount,
    }));
  const splitEvents = Object.values(splits).map(
    ({ date, numerator, denominator }): CorporateAction => ({
      date: tradingDay(chart, date),
      type: "split",
      ratio: denominator ? roundSignificant(numerator / denominator) : undefined,
    }),
  );
  return [
    ...splitEvents,
    ...toPaymentEvents("dividend", dividends),
    ...toPaymentEvents("capitalGain", capitalGains),
  ].sort((a, b) => a.date.localeCompare(b.date));
}
