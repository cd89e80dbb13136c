import { minorUnitNotes } from "./figures.ts";
import type { Market } from "./market.ts";
import { mergeBars } from "./periods.ts";
import type { Bar, Series, SeriesRequest } from "./prices.ts";
import { type Summary, summarize, unitJumps } from "./summary.ts";

const MERGED = ["1wk", "1mo", "3mo"] as const;
export const INTERVALS = ["1d", ...MERGED, "1m", "2m", "5m", "15m", "30m", "1h"] as const;
export type Interval = (typeof INTERVALS)[number];

const LISTED_DATES = 5;
const MERGED_NOTE =
  "Each bar is dated by its first trading day. The first and last may be partial.";
/** Characters kept for a result's heading, summary and notes. */
const HEADING_ROOM = 1500;

/** The characters that a row with only a date and a close takes. */
export const LEAST_ROW_LENGTH = 30;

export interface HistoryRequest extends Omit<SeriesRequest, "interval"> {
  interval: Interval;
}

export interface History extends Series {
  /** Taken before days are merged into weeks or months. An empty window has none. */
  summary: Summary | undefined;
  /** How many daily bars there are, if they were merged without being asked. */
  dailyBars?: number;
}

/** A series at the interval asked for, with a note on all that could mislead its reader. */
export async function loadHistory(
  market: Market,
  { interval, ...request }: HistoryRequest,
  signal: AbortSignal,
): Promise<History> {
  const asked = isMerged(interval) ? "1d" : interval;
  const series = await market.series({ ...request, interval: asked }, signal);
  const notes = [...notesOn(series), ...series.about.notes];
  const history = { ...series, about: { ...series.about, notes }, summary: summarize(series) };
  if (series.interval !== asked) {
    notes.push(`The source has ${series.interval} bars for this window, not ${interval}.`);
  } else if (isMerged(interval)) {
    notes.push(MERGED_NOTE);
    const bars = mergeBars(series.bars, interval);
    if (!request.leadDays) return { ...history, interval, bars, earlier: [] };
    // With a lead, the period in which the window starts is whole.
    const all = mergeBars([...series.earlier, ...series.bars], interval);
    const lead = all.length - bars.length;
    return { ...history, interval, bars: all.slice(lead), earlier: all.slice(0, lead) };
  }
  return history;
}

/** Daily bars as they are if they fit in `characters`, and else as the shortest periods that do. */
export function coarsenToFit(history: History, characters: number): History {
  const room =
    characters - Math.min(HEADING_ROOM, characters / 3) - JSON.stringify(history.events).length;
  const fits = (bars: readonly Bar[]): boolean =>
    bars.length * LEAST_ROW_LENGTH <= room && JSON.stringify(bars).length <= room;
  if (history.interval !== "1d" || fits(history.bars)) return history;
  for (const interval of MERGED) {
    const bars = mergeBars(history.bars, interval);
    if (!fits(bars)) continue;
    const dailyBars = history.bars.length;
    const note = `The window's ${dailyBars} daily bars are too many for one result, so they are merged into ${interval} bars. The summary is from the daily ones. For those, ask for a shorter window, or give the interval 1d and follow the pages.`;
    const about = { ...history.about, notes: [note, MERGED_NOTE, ...history.about.notes] };
    return { ...history, about, interval, bars, dailyBars };
  }
  return history;
}

function isMerged(interval: Interval): interval is (typeof MERGED)[number] {
  return MERGED.some((merged) => merged === interval);
}

function notesOn({ about, bars, gaps }: Series): string[] {
  const last = bars.at(-1);
  const notes = last ? minorUnitNotes(about.currency, last.close) : [];
  if (gaps.length > 0) notes.push(`Left out, since the source has no price: ${listDates(gaps)}.`);
  else if (!last) notes.push(`The source shows no trading in ${about.symbol} in this window.`);
  const jumps = unitJumps(bars);
  if (jumps.length > 0) {
    notes.push(
      `The close jumps about 100-fold on ${listDates(jumps)}. The source seems to mix units, such as pounds and pence, so no change is given. Do not compare prices across a jump.`,
    );
  }
  return notes;
}

function listDates(dates: readonly string[]): string {
  const listed = dates.slice(0, LISTED_DATES).join(", ");
  const rest = dates.length - LISTED_DATES;
  return rest > 0 ? `${listed} and ${rest} more up to ${dates.at(-1)}` : listed;
}
