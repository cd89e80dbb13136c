/** Days are `YYYY-MM-DD` and are reckoned in UTC, so the machine's zone plays no part. */
const DAY_MS = 86_400_000;

/** From the last close before a weekend with a holiday to the first after it. */
export const LONG_WEEKEND_DAYS = 4;

/** The day of a bar's date, which may go on with a time. */
export function dayOf(date: string): string {
  return date.slice(0, 10);
}

export function today(): string {
  return dayAt(Date.now());
}

export function addDays(day: string, count: number): string {
  return dayAt(Date.parse(day) + count * DAY_MS);
}

export function daysBetween(earlier: string, later: string): number {
  return (Date.parse(dayOf(later)) - Date.parse(dayOf(earlier))) / DAY_MS;
}

/** The same day `count` months earlier, or that month's last day if it is shorter. */
export function monthsBefore(day: string, count: number): string {
  const date = new Date(day);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() - count];
  return dayAt(Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)));
}

/** Counts weeks that start on a Monday. The first day of 1970 was a Thursday. */
export function weekOf(date: string): number {
  return Math.floor((Date.parse(dayOf(date)) / DAY_MS + 3) / 7);
}

function dayAt(milliseconds: number): string {
  return dayOf(new Date(milliseconds).toISOString());
}
