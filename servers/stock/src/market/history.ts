import { minorUnitNotes } from "./figures.ts";
import type { Market } from "./market.ts";
import { mergeBars } from "./periods.ts";
import type { Series } from "./provider.ts";
import { type Summary, summarize, unitJumps } from "./summary.ts";
import type { Window } from "./window.ts";

export const INTERVALS = ["1d", "1wk", "1mo", "1m", "2m", "5m", "15m", "30m", "1h"] as const;
export type Interval = (typeof INTERVALS)[number];

const LISTED_DATES = 5;

export interface History extends Series {
  /** Taken before days are merged into weeks or months. An empty window has none. */
  summary: Summary | undefined;
}

/** A series at the interval asked for, with a note on all that could mislead its reader. */
export async function loadHistory(
  market: Market,
  { symbol, window, interval }: { symbol: string; window: Window; interval: Interval },
  signal: AbortSignal,
): Promise<History> {
  const isMerged = interval === "1wk" || interval === "1mo";
  const asked = isMerged ? "1d" : interval;
  const series = await market.series({ symbol, window, interval: asked }, signal);
  const notes = [...notesOn(series), ...series.about.notes];
  const history = { ...series, about: { ...series.about, notes }, summary: summarize(series) };
  if (series.interval !== asked) {
    notes.push(`The source has ${series.interval} bars for this window, not ${interval}.`);
  } else if (isMerged) {
    notes.push("Each bar is dated by its first trading day. The first and last may be partial.");
    return { ...history, interval, bars: mergeBars(series.bars, interval) };
  }
  return history;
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
