import { dayOf, weekOf } from "./calendar.ts";
import type { Bar } from "./prices.ts";

const PERIOD_OF = {
  "1d": dayOf,
  "1wk": weekOf,
  "1mo": (date: string): string => date.slice(0, 7),
  "3mo": (date: string): string => `${date.slice(0, 4)}Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`,
};

/** Merges bars into days, weeks, months or quarters, each dated by its first trading day. */
export function mergeBars(bars: readonly Bar[], period: keyof typeof PERIOD_OF): Bar[] {
  const merged = new Map<string | number, Bar>();
  for (const bar of bars) {
    const key = PERIOD_OF[period](bar.date);
    const earlier = merged.get(key);
    merged.set(key, earlier ? join(earlier, bar) : { ...bar, date: dayOf(bar.date) });
  }
  return [...merged.values()];
}

function join(earlier: Bar, later: Bar): Bar {
  // A high or a total over only some of the days would pass for that of all.
  const both = (
    field: "high" | "low" | "volume",
    combine: (a: number, b: number) => number,
  ): number | undefined => {
    const [a, b] = [earlier[field], later[field]];
    return a === undefined || b === undefined ? undefined : combine(a, b);
  };
  return {
    date: earlier.date,
    open: earlier.open,
    high: both("high", Math.max),
    low: both("low", Math.min),
    close: later.close,
    adjClose: later.adjClose,
    volume: both("volume", (a, b) => a + b),
  };
}
