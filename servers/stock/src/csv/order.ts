import { isDeepStrictEqual } from "node:util";
import { unreadable } from "@org/mcp-shared/tables";
import type { Bar, CorporateAction, Prices } from "../market/prices.ts";

/** One row of a price file. */
export interface Entry {
  line: number;
  day: string;
  time: string | undefined;
  figures: Partial<Omit<Bar, "date">>;
  events: CorporateAction[];
}

/** Sorts rows by date and drops exact repeats. Times count only if some day has several. */
export function inOrder(file: string, entries: readonly Entry[]): Prices & { notes: string[] } {
  const timeOfDay = new Map(entries.map(({ day, time }) => [day, time]));
  const isIntraday =
    entries.every(({ time }) => time) &&
    entries.some(({ day, time }) => time !== timeOfDay.get(day));

  const byDate = new Map<string, Entry>();
  for (const entry of entries) {
    const date = isIntraday ? `${entry.day}T${entry.time}` : entry.day;
    const twin = byDate.get(date);
    if (twin && !isDeepStrictEqual(twin.figures, entry.figures)) {
      throw unreadable(
        `${file}, line ${entry.line}`,
        `${date} has other figures on line ${twin.line}`,
        "Ask the user to remove the wrong row.",
      );
    }
    byDate.set(date, entry);
  }

  const prices: Prices = { bars: [], gaps: [], events: [] };
  const timed = Array.from(byDate, ([date, entry]) => ({ date, entry, at: instant(date) }));
  for (const { date, entry } of timed.sort((a, b) => a.at - b.at)) {
    const { figures, events } = entry;
    if (figures.close === undefined) prices.gaps.push(date);
    else prices.bars.push({ date, ...figures, close: figures.close });
    prices.events.push(...events);
  }
  return { ...prices, notes: isIntraday ? [] : zoneNotes(entries) };
}

/** Midnight at the exchange, once converted to a zone further west, falls on the evening before. */
function zoneNotes(entries: readonly Entry[]): string[] {
  const late = entries.find(({ time = "" }) => /^(1[0-9]|2).*[+-]/.test(time));
  if (!late) return [];
  return [
    `Days are taken as written, but line ${late.line} has the time ${late.time}. If the times were converted from the exchange's zone, the days may be one early.`,
  ];
}

/** In milliseconds. A time without an offset is taken as UTC, which keeps order and distance. */
export function instant(date: string): number {
  return Date.parse(/T[\d:]+$/.test(date) ? `${date}Z` : date);
}
