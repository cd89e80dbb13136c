import * as z from "zod";
import { dayOf, daysBetween, LONG_WEEKEND_DAYS } from "./calendar.ts";
import { isUnitJump, minorUnitNotes, percentChange, roundSignificant } from "./numbers.ts";
import { type LastPrice, lastPrice, type Prices } from "./prices.ts";

/** No exchange closes for this long, so an older close cannot give the change of one day. */
const MAX_DAYS_BACK = 14;

export const quote = lastPrice.extend({
  change: z.number().optional(),
  changePercent: z.number().optional(),
});
export type Quote = z.output<typeof quote>;

export type PreviousClose = Pick<LastPrice, "previousClose" | "previousCloseDate" | "notes">;

/** Finds the last daily close before `day`, with a note if a trading day may be missing between. */
export function findPreviousClose(day: string, { bars, gaps }: Prices): PreviousClose {
  const previous = bars.findLast(({ date }) => date < day);
  if (!previous || daysBetween(previous.date, day) > MAX_DAYS_BACK) return { notes: [] };
  const { date, close } = previous;
  const isDayBefore =
    daysBetween(date, day) <= LONG_WEEKEND_DAYS &&
    !gaps.some((gap) => dayOf(gap) > date && dayOf(gap) < day);
  const note = `The last known close is that of ${date}, so the change may span several trading days.`;
  return { previousClose: close, previousCloseDate: date, notes: isDayBefore ? [] : [note] };
}

export function toQuote(last: LastPrice): Quote {
  const { price, previousClose, currency } = last;
  const notes = [...minorUnitNotes(currency, price), ...last.notes];
  if (previousClose === undefined) {
    return { ...last, notes: [...notes, "The previous close is unknown, and so is the change."] };
  }
  if (isUnitJump(previousClose, price)) {
    const note = `The previous close (${previousClose}) seems to be in another unit, so no change is given.`;
    return { ...last, notes: [...notes, note] };
  }
  // The change is rounded to ten digits of the price. Subtracting two similar numbers leaves an
  // error that is large beside the difference itself.
  const scale = Math.max(0, 10 - Math.ceil(Math.log10(Math.abs(price) || 1)));
  const change = roundSignificant(Number((price - previousClose).toFixed(Math.min(scale, 100))));
  return { ...last, change, changePercent: percentChange(previousClose, price), notes };
}
