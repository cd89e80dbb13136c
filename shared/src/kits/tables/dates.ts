import { badCell, type Cell, type Column, isMissing, narrow, quote } from "./column.ts";

/** A date as it was written, never moved to another time zone. */
export interface WrittenDate {
  /** `2024-01-31` */
  day: string;
  /** `16:00:00`, followed by the offset if one was written. */
  time: string | undefined;
}

export interface DateOptions {
  /** A year of two digits is the last such year up to this one. */
  latestYear?: number;
  /** Whether a number such as 45322 is a spreadsheet's count of days. */
  serials?: boolean;
}

export const ORDERS = ["dmy", "mdy", "ymd"] as const;
export type Order = (typeof ORDERS)[number];

/** As in POSIX. */
export const LATEST_YEAR = 2068;
const MAX_LENGTH = 64;
const HINT = "Ask the user to save the dates as YYYY-MM-DD.";
const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const TIME =
  /(?:T|,?\s+)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\.?)?\s*(Z|UTC|[+-]\d\d:?\d\d)?$/i;
/** Most cells: an ISO date on a day that every month has, so that there is nothing to work out. */
const PLAIN_DAY = /^[1-9]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const DAY_MS = 86_400_000;
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

/**
 * Reads a column of dates. One order of day, month and year holds for the whole column, and if its
 * cells leave the order open, that is an error. A cell without a value gives `undefined`.
 */
export function readDates(
  column: Column,
  options: DateOptions = {},
): Array<WrittenDate | undefined> {
  let orders: readonly Order[] = ORDERS;
  let witness: Cell | undefined;
  const readings = column.cells.map((cell) => {
    if (isMissing(cell.text)) return undefined;
    const reading = readingsOf(cell.text, options);
    const fitting = orders.filter((order) => reading.days[order]);
    if (fitting.length === 0) throw notADate(column, cell, isDate(cell.text) ? witness : undefined);
    if (fitting.length < orders.length) [orders, witness] = [fitting, cell];
    return { cell, ...reading };
  });

  return readings.map((reading) => {
    if (!reading) return undefined;
    const [day = "", other] = new Set(orders.map((order) => reading.days[order]));
    if (other) throw badCell(column, reading.cell, `could be ${day} or ${other}`, HINT);
    return { day, time: reading.time };
  });
}

/** Whether `text` is a date in any order of day, month and year. */
export function isDate(text: string, options: DateOptions = {}): boolean {
  return Object.values(readingsOf(text, options).days).some(Boolean);
}

export interface Readings {
  days: Partial<Record<Order, string>>;
  time: string | undefined;
}

export function readingsOf(
  written: string,
  { latestYear = LATEST_YEAR, serials }: DateOptions,
): Readings {
  if (PLAIN_DAY.test(written)) {
    return { days: { dmy: written, mdy: written, ymd: written }, time: undefined };
  }
  if (written.length > MAX_LENGTH) return { days: {}, time: undefined };
  const text = narrow(written);
  const clock = TIME.exec(text);
  const time = clock ? timeOf(clock) : undefined;
  if (clock && !time) return { days: {}, time };
  const date = text.slice(0, clock?.index).replace(WEEKDAY, "");
  const certain = (day: string | undefined): Readings => ({
    days: { dmy: day, mdy: day, ymd: day },
    time,
  });
  if (serials && /^\d{5}$/.test(date)) {
    return certain(new Date(SERIAL_EPOCH + Number(date) * DAY_MS).toISOString().slice(0, 10));
  }

  const parts =
    /^(\d{4})(\d\d)(\d\d)$/.exec(date)?.slice(1) ??
    date
      .replace(/(?<=\d)(st|nd|rd|th)\b/i, "")
      .split(/[-/.,\s年月日]+/)
      .filter(Boolean);
  const [first = "", second = "", third = ""] = parts;
  if (parts.length !== 3) return certain(undefined);
  if (first.length === 4 && /^\d/.test(first)) {
    return certain(dayOf(first, second, third, latestYear));
  }
  const dmy = dayOf(third, second, first, latestYear);
  const mdy = dayOf(third, first, second, latestYear);
  if (/[a-z]/i.test(date)) return certain(dmy ?? mdy);
  // A short year comes first only where ISO dates are cut down, so only with hyphens.
  const ymd = date.includes("-") ? dayOf(first, second, third, latestYear) : undefined;
  return { days: { dmy, mdy, ymd }, time };
}

function dayOf(year: string, month: string, day: string, latestYear: number): string | undefined {
  if (!/^([1-9]\d)?\d\d$/.test(year) || !/^\d\d?$/.test(day)) return undefined;
  const fullYear =
    year.length === 4 ? Number(year) : latestYear - ((latestYear - Number(year)) % 100);
  const monthIndex = /^\d\d?$/.test(month)
    ? Number(month) - 1
    : MONTHS.findIndex((name) => month.length >= 3 && name.startsWith(month.toLowerCase()));
  const date = new Date(Date.UTC(fullYear, monthIndex, Number(day)));
  if (date.getUTCMonth() !== monthIndex) return undefined;
  return `${fullYear}-${String(monthIndex + 1).padStart(2, "0")}-${day.padStart(2, "0")}`;
}

function timeOf([, hours, minutes, seconds = "00", half, zone = ""]: string[]): string | undefined {
  if (Number(hours) > (half ? 12 : 23)) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = zone.replace(/^(z|utc)$/i, "+00:00").replace(/(\d\d)(\d\d)/, "$1:$2");
  return `${String(hour).padStart(2, "0")}:${minutes}:${seconds}${offset}`;
}

function notADate(column: Column, cell: Cell, witness: Cell | undefined): Error {
  const fault = witness
    ? `has day and month in another order than ${quote(witness.text)} on line ${witness.line}`
    : "is not a date";
  return badCell(column, cell, fault, HINT);
}
