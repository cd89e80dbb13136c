import { daysBetween } from "../market/calendar.ts";

export const DAYS_PER_YEAR = 365.25;
const TRADING_DAYS_PER_YEAR = 252;

/** The relative change from each value to the next. */
export function returnsOf(values: readonly number[]): number[] {
  return values.slice(1).map((value, index) => value / (values[index] ?? value) - 1);
}

/** Of a sample, so NaN for fewer than two pairs. */
export function covariance(a: readonly number[], b: readonly number[]): number {
  const [meanA, meanB] = [sum(a) / a.length, sum(b) / b.length];
  return (
    sum(a.map((value, index) => (value - meanA) * ((b[index] ?? meanB) - meanB))) / (a.length - 1)
  );
}

export function correlation(a: readonly number[], b: readonly number[]): number {
  return covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The deepest fall from an earlier high, as a fraction of zero or less, with the indices of both. */
export function worstDrawdown(values: readonly number[]): {
  depth: number;
  peak: number;
  trough: number;
} {
  let worst = { depth: 0, peak: 0, trough: 0 };
  let peak = 0;
  values.forEach((value, index) => {
    const depth = value / (values[peak] ?? value) - 1;
    if (depth >= 0) peak = index;
    else if (depth < worst.depth) worst = { depth, peak, trough: index };
  });
  return worst;
}

/** 252 for an exchange's days, 365 for a market that never shuts, and else by the dates' spacing. */
export function periodsPerYear(dates: readonly string[]): number {
  const step = daysBetween(dates[0] ?? "", dates.at(-1) ?? "") / (dates.length - 1);
  if (step > 4) return Math.max(1, Math.round(DAYS_PER_YEAR / step));
  const hasSaturday = dates.some((date) => new Date(date).getUTCDay() === 6);
  return hasSaturday && step < 1.1 ? 365 : TRADING_DAYS_PER_YEAR;
}
