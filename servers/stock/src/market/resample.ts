import { dayOf, weekNumber } from "./calendar.ts";
import type { Bar } from "./prices.ts";

const PERIOD_KEYS = {
  "1d": dayOf,
  "1wk": weekNumber,
  "1mo": (date: string): string => date.slice(0, 7),
  "3mo": (date: string): string => `${date.slice(0, 4)}Q${Math.ceil(Number(date.slice(5, 7)) / 3)}`,
};

/** Merges bars into days, weeks, months or quarters, each dated by its first trading day. */
export function mergeBars(bars: readonly Bar[], period: keyof typeof PERIOD_KEYS): Bar[] {
  const merged = new Map<string | number, Bar>();
  for (const bar of bars) {
    const key = PERIOD_KEYS[period](bar.date);
    const earlier = merged.get(key);
    merged.set(key, earlier ? mergePair(earlier, bar) : { ...bar, date: dayOf(bar.date) });
  }
  return [...merged.values()];
}

function mergePair(earlier: Bar, later: Bar): Bar {
  // A high, low or volume is dropped if one day lacks it, because a partial value would mislead.
  const combineField = (
    field: "high" | "low" | "volume",
    combine: (a: number, b: number) => number,
  ): number | undefined => {
    const a = earlier[field];
    const b = later[field];
    return a === undefined || b === undefined ? undefined : combine(a, b);
  };
  return {
    date: earlier.date,
    open: earlier.open,
    high: combineField("high", Math.max),
    low: combineField("low", Math.min),
    close: later.close,
    adjClose: later.adjClose,
    volume: combineField("volume", (a, b) => a + b),
  };
}
