import { addDays, dayOf } from "../market/calendar.ts";
import { tidy, withoutFloatNoise } from "../market/figures.ts";
import type { Bar, CorporateAction, Prices } from "../market/prices.ts";
import type { Chart } from "./chart.ts";

/** The bars and events of a reply. Yahoo has already applied the splits, so they are only listed. */
export function pricesOf(chart: Chart): Prices {
  const { timestamp = [], indicators, meta, clock } = chart;
  const [quote] = indicators?.quote ?? [];
  const isIntraday = /\d[mh]$/.test(meta.dataGranularity ?? "");
  const entries = new Map<string, Bar | undefined>();

  timestamp.forEach((seconds, index) => {
    const price = (values: Array<number | null> | undefined): number | undefined => {
      const value = values?.[index];
      return typeof value === "number" ? withoutFloatNoise(value) : undefined;
    };
    const date = isIntraday ? clock(seconds) : tradingDay(chart, seconds);
    const close = price(quote?.close);
    // The last day can come twice. The later row is the fresher, unless it is empty.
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
    events: eventsOf(chart),
  };
}

function tradingDay({ clock, meta }: Chart, seconds: number): string {
  const time = clock(seconds);
  // Some bars meant for midnight are stamped an hour or two early. A late trade is not one of them.
  const isEarly = /T2[23]:00:00/.test(time) && seconds !== meta.regularMarketTime;
  return isEarly ? addDays(dayOf(time), 1) : dayOf(time);
}

/** The keys of these records are the times of bars, which can be years from the event. */
function eventsOf(chart: Chart): CorporateAction[] {
  const { dividends = {}, capitalGains = {}, splits = {} } = chart.events ?? {};
  const paid = (type: CorporateAction["type"], payments: typeof dividends): CorporateAction[] =>
    Object.values(payments).map(({ date, amount }) => ({
      date: tradingDay(chart, date),
      type,
      amount,
    }));
  const splitEvents = Object.values(splits).map(
    ({ date, numerator, denominator }): CorporateAction => ({
      date: tradingDay(chart, date),
      type: "split",
      ratio: denominator ? tidy(numerator / denominator) : undefined,
    }),
  );
  return [
    ...splitEvents,
    ...paid("dividend", dividends),
    ...paid("capitalGain", capitalGains),
  ].sort((a, b) => a.date.localeCompare(b.date));
}
