import { isDeepStrictEqual } from "node:util";
import { unreadableFileError } from "@org/mcp-shared/tables";
import type { Bar, CorporateAction, Prices } from "../../market/prices.ts";

/** One row of a price file. */
export interface PriceRow {
  line: number;
  day: string;
  time: string | undefined;
  figures: Partial<Omit<Bar, "date">>;
  events: CorporateAction[];
}

/** Sorts rows by date and drops exact repeats. Times are kept only if some day has several. */
export function toSortedPrices(
  file: string,
  entries: readonly PriceRow[],
): Prices & { notes: string[] } {
  const timeOfDay = new Map(entries.map(({ day, time }) => [day, time]));
  const isIntraday =
    entries.every(({ time }) => time) &&
    entries.some(({ day, time }) => time !== timeOfDay.get(day));

  const byDate = new Map<string, PriceRow>();
  for (const entry of entries) {
    const date = isIntraday ? `${entry.day}T${entry.time}` : entry.day;
    const duplicate = byDate.get(date);
    if (duplicate && !isDeepStrictEqual(duplicate.figures, entry.figures)) {
      throw unreadableFileError(
        `${file}, line ${entry.line}`,
        `${date} has other figures on line ${duplicate.line}`,
        "Ask the user to remove the wrong row.",
      );
    }
    byDate.set(date, entry);
  }

  const prices: Prices = { bars: [], gaps: [], events: [] };
  const timed = Array.from(byDate, ([date, entry]) => ({ date, entry, epochMs: toEpochMs(date) }));
  for (const { date, entry } of timed.sort((a, b) => a.epochMs - b.epochMs)) {
    const { figures, events } = entry;
    if (figures.close === undefined) prices.gaps.push(date);
    else prices.bars.push({ date, ...figures, close: figures.close });
    prices.events.push(...events);
  }
  return { ...prices, notes: isIntraday ? [] : timeZoneNotes(entries) };
}

/** Warns of late times: midnight at the exchange is the evening before in a zone further west. */
function timeZoneNotes(entries: readonly PriceRow[]): string[] {
  const lateRow = entries.find(({ time = "" }) => /^(1[0-9]|2).*[+-]/.test(time));
  if (!lateRow) return [];
  return [
    `Days are taken as written, but line ${lateRow.line} has the time ${lateRow.time}. If the times were converted from the exchange's zone, the days may be one early.`,
  ];
}

/** A time without an offset is read as UTC, which keeps the order and the distance of the bars. */
export function toEpochMs(date: string): number {
  return Date.parse(/T[\d:]+$/.test(date) ? `${date}Z` : date);
}
