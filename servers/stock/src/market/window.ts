import { ToolError } from "@org/mcp-shared";
import { addDays, dayOf, monthsBefore } from "./calendar.ts";
import type { Bar, Prices } from "./prices.ts";

export const RANGES = [
  "1d",
  "5d",
  "1mo",
  "3mo",
  "6mo",
  "ytd",
  "1y",
  "2y",
  "5y",
  "10y",
  "max",
] as const;
export type Range = (typeof RANGES)[number];

/** Days, both inclusive. A missing one leaves that side open. */
export interface Span {
  start?: string | undefined;
  end?: string | undefined;
}

/** A range that ends with the source's last day, or else a span. */
export interface Window extends Span {
  range?: Range | undefined;
}

const MONTHS = { "1mo": 1, "3mo": 3, "6mo": 6, "1y": 12, "2y": 24, "5y": 60, "10y": 120 };

export function parseWindow({ range, start, end }: Window, fallback: Range): Window {
  if (!start && !end) return { range: range ?? fallback };
  if (range) {
    throw new ToolError("invalid_arguments", '"range" cannot be combined with "start" or "end".', {
      hint: 'Give either "range", or "start" and "end".',
    });
  }
  if (start && end && start > end) {
    throw new ToolError("invalid_arguments", `"start" (${start}) is after "end" (${end}).`);
  }
  return { start, end };
}

/** The span that `range` covers when it is counted back from the last of `bars`. */
export function countBack(range: Range, bars: ReadonlyArray<{ date: string }>): Span {
  const last = bars.at(-1);
  if (!last || range === "max") return {};
  if (range !== "5d") return { start: firstDayOf(range, dayOf(last.date)) };
  return { start: [...new Set(bars.map(({ date }) => dayOf(date)))].at(-5) };
}

/** The first day of a range that ends on `last`. Only bars can show where five trading days begin. */
export function firstDayOf(range: Exclude<Range, "5d" | "max">, last: string): string {
  if (range === "1d") return last;
  if (range === "ytd") return `${last.slice(0, 4)}-01-01`;
  return addDays(monthsBefore(last, MONTHS[range]), 1);
}

/** The bars of `prices` before `span`. */
function before({ bars }: Prices, { start }: Span): Bar[] {
  return start ? bars.filter(({ date }) => date < start) : [];
}

/** The part of `prices` in `window`, with a range counted back from their last day. */
export function cutTo(prices: Prices, window: Window): Prices & { earlier: Bar[] } {
  const span = window.range ? countBack(window.range, prices.bars) : window;
  return { ...within(prices, span), earlier: before(prices, span) };
}

function within({ bars, gaps, events }: Prices, { start, end }: Span): Prices {
  const isInside = (date: string): boolean =>
    (!start || dayOf(date) >= start) && (!end || dayOf(date) <= end);
  return {
    bars: bars.filter(({ date }) => isInside(date)),
    gaps: gaps.filter(isInside),
    events: events.filter(({ date }) => isInside(date)),
  };
}
