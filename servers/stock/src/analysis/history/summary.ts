import * as z from "zod";
import { findUnitJumps, percentChange, roundSignificant } from "../../market/numbers.ts";
import type { Prices } from "../../market/prices.ts";

const datedClose = z.object({ date: z.string(), close: z.number() });

export const summary = z.object({
  first: datedClose,
  last: datedClose,
  highest: datedClose.optional(),
  lowest: datedClose.optional(),
  changePercent: z.number().optional().describe("From the first close to the last."),
  adjustedChangePercent: z.number().optional().describe("The same on adjClose."),
  dividendsPerShare: z.number().optional(),
  splits: z.number().optional(),
});
export type Summary = z.output<typeof summary>;

/**
 * Describes a whole window. Figures that compare closes are left out if the unit seems to change.
 */
export function summarize({ bars, events }: Prices): Summary | undefined {
  const first = bars.at(0);
  const last = bars.at(-1);
  if (!first || !last) return undefined;
  const dividends = events.filter(({ type }) => type === "dividend");
  const basics = {
    first,
    last,
    dividendsPerShare:
      roundSignificant(dividends.reduce((sum, { amount = 0 }) => sum + amount, 0)) || undefined,
    splits: events.filter(({ type }) => type === "split").length || undefined,
  };
  if (findUnitJumps(bars).length > 0) return basics;
  return {
    ...basics,
    highest: bars.reduce((best, bar) => (bar.close > best.close ? bar : best)),
    lowest: bars.reduce((best, bar) => (bar.close < best.close ? bar : best)),
    changePercent: percentChange(first.close, last.close),
    adjustedChangePercent:
      first.adjClose && last.adjClose ? percentChange(first.adjClose, last.adjClose) : undefined,
  };
}
