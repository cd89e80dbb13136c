import { daysBetween } from "../market/calendar.ts";
import { rounded } from "../market/figures.ts";
import type { Performance } from "./report.ts";
import {
  covariance,
  DAYS_PER_YEAR,
  periodsPerYear,
  returnsOf,
  worstDrawdown,
} from "./statistics.ts";

/** A year of trading days, give or take holidays. A shorter return, compounded, is a forecast. */
const LEAST_DAYS_TO_ANNUALISE = 355;

/** Measures paths that start at 1 and have a value on each of the same dates. */
export class Yardstick {
  readonly start: string;
  readonly end: string;
  readonly notes: string[];
  readonly #dates: readonly string[];
  readonly #days: number;
  readonly #perYear: number;
  readonly #market: number[] | undefined;

  constructor(dates: readonly string[], benchmark: readonly number[] | undefined) {
    this.start = dates[0] ?? "";
    this.end = dates.at(-1) ?? "";
    this.#dates = dates;
    this.#days = daysBetween(this.start, this.end);
    this.#perYear = periodsPerYear(dates);
    this.#market = benchmark && returnsOf(benchmark);
    this.notes = [`Volatility is annualised with ${this.#perYear} returns a year.`];
    if (this.#days < LEAST_DAYS_TO_ANNUALISE) {
      this.notes.push("A return over less than a year is not annualised.");
    }
  }

  measure(path: readonly number[]): Performance {
    const [returns, market] = [returnsOf(path), this.#market];
    const last = path.at(-1) ?? Number.NaN;
    const { depth, peak, trough } = worstDrawdown(path);
    const yearly = last ** (DAYS_PER_YEAR / this.#days);
    return {
      totalReturnPercent: rounded((last - 1) * 100),
      annualReturnPercent:
        this.#days < LEAST_DAYS_TO_ANNUALISE ? undefined : rounded((yearly - 1) * 100),
      volatilityPercent: rounded(Math.sqrt(covariance(returns, returns) * this.#perYear) * 100),
      maxDrawdownPercent: rounded(depth * 100),
      ...(depth < 0 && { drawdownPeak: this.#dates[peak], drawdownTrough: this.#dates[trough] }),
      beta: market && rounded(covariance(returns, market) / covariance(market, market)),
    };
  }
}
