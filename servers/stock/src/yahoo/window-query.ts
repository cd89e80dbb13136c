import { today } from "../market/calendar.ts";
import type { BarInterval, SeriesRequest } from "../market/prices.ts";
import { firstDayOf } from "../market/window.ts";

const HOUR = 3600;
const DAY = 24 * HOUR;
/** Holds five trading days, or the days from the last bar to today. */
const WEEK_AND_HOLIDAYS = 10 * DAY;
/** How far back intraday bars go, less a margin. A request that reaches further fails whole. */
const REACH_DAYS: Partial<Record<BarInterval, number>> = {
  "1m": 28,
  "2m": 58,
  "5m": 58,
  "15m": 58,
  "30m": 58,
  "1h": 728,
};
const MINUTE_BARS_SPAN = 8 * DAY - HOUR;

/** The chart query for a window. It changes at most once a day, so that replies can be reused. */
export function windowQuery({
  window: { range, ...span },
  interval,
  leadDays = 0,
}: SeriesRequest): Record<string, string | number> {
  // Yahoo may answer `range=max` with quarterly bars, so that one goes by dates too.
  if (range && range !== "max" && !leadDays) return { range };
  const isShort = range === "1d" || range === "5d";
  const start = range && range !== "max" ? firstDayOf(isShort ? "1d" : range, today()) : span.start;
  const end = secondsAt(span.end ?? today());
  // The exchange's zone is unknown until the reply, so ask for enough to cover any.
  const spare = (interval === "1d" ? 48 : 14) * HOUR;
  const period2 = Math.max(end, start ? secondsAt(start) : end) + DAY + spare;
  if (!start) return { period1: end > 0 ? 0 : secondsAt("1900-01-01"), period2 };

  const first = secondsAt(start) - spare;
  const reach = REACH_DAYS[interval];
  const earliest = Math.max(
    first - leadDays * DAY - (leadDays ? WEEK_AND_HOLIDAYS : 0),
    reach ? secondsAt(today()) - reach * DAY : 0,
    interval === "1m" ? period2 - MINUTE_BARS_SPAN : 0,
  );
  return { period1: Math.min(first, earliest), period2 };
}

function secondsAt(day: string): number {
  return Date.parse(day) / 1000;
}
