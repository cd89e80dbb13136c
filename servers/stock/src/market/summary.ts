import * as z from "zod";
import { isUnitJump, percentChange, tidy } from "./figures.ts";
import type { Bar, Prices } from "./prices.ts";

const dated = z.object({ date: z.string(), close: z.number() });

export const summary = z.object({
  first: dated,
  last: dated,
  highest: dated.optional(),
  lowest: dated.optional(),
  changePercent: z.number().optional().describe("From the first close to the last."),
  adjustedChangePercent: z.number().optional().describe("The same on adjClose."),
  dividendsPerShare: z.number().optional(),
  splits: z.number().optional(),
});
export type Summary = z.output<typeof summary>;

/** The dates on which the closes seem to switch between units, such as pounds and pence. */
export function unitJumps(bars: readonly Bar[]): string[] {
  return bars
    .filter(({ close }, index) => isUnitJump(bars[index - 1]?.close ?? close, close))
    .map(({ date }) => date);
}

export function summarize({ bars, events }: Prices): Summary | undefined {
  const [first, last] = [bars.at(0), bars.at(-1)];
  if (!first || !last) return undefined;
  const dividends = events.filter(({ type }) => type === "dividend");
  const facts = {
    first,
    last,
    dividendsPerShare:
      tidy(dividends.reduce((sum, { amount = 0 }) => sum + amount, 0)) || undefined,
    splits: events.filter(({ type }) => type === "split").length || undefined,
  };
  if (unitJumps(bars).length > 0) return facts;
  return {
    ...facts,
    highest: bars.reduce((best, bar) => (bar.close > best.close ? bar : best)),
    lowest: bars.reduce((best, bar) => (bar.close < best.close ? bar : best)),
    changePercent: percentChange(first.close, last.close),
    adjustedChangePercent:
      first.adjClose && last.adjClose ? percentChange(first.adjClose, last.adjClose) : undefined,
  };
}
