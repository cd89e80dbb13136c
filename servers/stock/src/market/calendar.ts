// A day is a `YYYY-MM-DD` string. All arithmetic is in UTC, so the machine's time zone never
// matters.

const DAY_MS = 86_400_000;

/** The days between the last close before a three-day weekend and the first close after it. */
export const LONG_WEEKEND_DAYS = 4;

/** The day of a bar's date. The date of an intraday bar also has a time. */
export function dayOf(date: string): string {
  return date.slice(0, 10);
}

export function today(): string {
  return formatDay(Date.now());
}

export function addDays(day: string, count: number): string {
  return formatDay(Date.parse(day) + count * DAY_MS);
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(dayOf(later)) - Date.parse(dayOf(earlier))) / DAY_MS;
}

/** The same day `count` months earlier, or that month's last day if it is shorter. */
export function subtractMonths(day: string, count: number): string {
  const date = new Date(day);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() - count;
  return formatDay(
    Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)),
  );
}

/** Numbers the weeks since 1970, from Monday. The 3 is there because 1970 began on a Thursday. */
export function weekNumber(date: string): number {
  return Math.floor((Date.parse(dayOf(date)) / DAY_MS + 3) / 7);
}

function formatDay(milliseconds: number): string {
  return dayOf(new Date(milliseconds).toISOString());
}
