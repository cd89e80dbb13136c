import { daysBetween } from "../../market/calendar.ts";
import { roundDecimals } from "../../market/numbers.ts";
import type { Performance } from "./report.ts";

/** A year, less a margin for holidays. To annualise a shorter return would be a forecast. */
const MIN_DAYS_TO_ANNUALISE = 355;

const DAYS_PER_YEAR = 365.25;
const TRADING_DAYS_PER_YEAR = 252;

/** Computes return, risk and beta of growth curves, which start at 1 and share the same dates. */
export class PerformanceMetrics {
  readonly start: string;
  readonly end: string;
  readonly notes: string[];
  readonly #dates: readonly string[];
  readonly #days: number;
  readonly #periodsPerYear: number;
  readonly #benchmarkReturns: number[] | undefined;

  constructor(dates: readonly string[], benchmark: readonly number[] | undefined) {
    this.start = dates[0] ?? "";
    this.end = dates.at(-1) ?? "";
    this.#dates = dates;
    this.#days = daysBetween(this.start, this.end);
    this.#periodsPerYear = periodsPerYear(dates);
    this.#benchmarkReturns = benchmark && periodReturns(benchmark);
    this.notes = [`Volatility is annualised with ${this.#periodsPerYear} returns a year.`];
    if (this.#days < MIN_DAYS_TO_ANNUALISE) {
      this.notes.push("A return over less than a year is not annualised.");
    }
  }

  measure(curve: readonly number[]): Performance {
    const returns = periodReturns(curve);
    const benchmarkReturns = this.#benchmarkReturns;
    const last = curve.at(-1) ?? Number.NaN;
    const { depth, peak, trough } = maxDrawdown(curve);
    const annualGrowth = last ** (DAYS_PER_YEAR / this.#days);
    return {
      totalReturnPercent: roundDecimals((last - 1) * 100),
      annualReturnPercent:
        this.#days < MIN_DAYS_TO_ANNUALISE ? undefined : roundDecimals((annualGrowth - 1) * 100),
      volatilityPercent: roundDecimals(
        Math.sqrt(covariance(returns, returns) * this.#periodsPerYear) * 100,
      ),
      maxDrawdownPercent: roundDecimals(depth * 100),
      ...(depth < 0 && { drawdownPeak: this.#dates[peak], drawdownTrough: this.#dates[trough] }),
      beta:
        benchmarkReturns &&
        roundDecimals(
          covariance(returns, benchmarkReturns) / covariance(benchmarkReturns, benchmarkReturns),
        ),
    };
  }
}

/** The relative change from each value to the next. */
export function periodReturns(values: readonly number[]): number[] {
  return values.slice(1).map((value, index) => value / (values[index] ?? value) - 1);
}

/** The sample covariance, which is NaN for fewer than two pairs. */
function covariance(a: readonly number[], b: readonly number[]): number {
  const meanA = sum(a) / a.length;
  const meanB = sum(b) / b.length;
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

/** The deepest fall from an earlier high, as a fraction (zero or negative), and its two indices. */
function maxDrawdown(values: readonly number[]): {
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

/**
 * 252 for an exchange's trading days, 365 for a market that never closes, else from the spacing.
 */
function periodsPerYear(dates: readonly string[]): number {
  const step = daysBetween(dates[0] ?? "", dates.at(-1) ?? "") / (dates.length - 1);
  if (step > 4) return Math.max(1, Math.round(DAYS_PER_YEAR / step));
  const hasSaturday = dates.some((date) => new Date(date).getUTCDay() === 6);
  return hasSaturday && step < 1.1 ? 365 : TRADING_DAYS_PER_YEAR;
}
