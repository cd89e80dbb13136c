import { collectErrors, collectValues, fetchEach, throwIfAllFailed } from "../../market/batch.ts";
import { daysBetween } from "../../market/calendar.ts";
import { majorUnit, roundDecimals } from "../../market/numbers.ts";
import { UNKNOWN_CURRENCY } from "../../market/prices.ts";
import type { Window } from "../../market/window.ts";
import type { Market } from "../../providers/market.ts";
import { type Holding, loadHolding, sharedDates } from "./holdings.ts";
import { correlation, PerformanceMetrics, periodReturns, sum } from "./performance.ts";
import type { Comparison } from "./report.ts";

export interface ComparisonRequest {
  symbols: string[];
  /** One weight for each symbol, in any scale. */
  weights: number[] | undefined;
  benchmark: string | undefined;
  window: Window;
}

export interface ComparisonResult {
  report: Comparison;
  dates: string[];
  /** The value on each date of 1 invested on the first date, for each symbol and the portfolio. */
  curves: Map<string, number[]>;
}

/** Measures all the symbols on the dates that they share. A symbol that fails is left out. */
export async function compare(
  market: Market,
  request: ComparisonRequest,
  signal: AbortSignal,
): Promise<ComparisonResult> {
  const { symbols, window } = request;
  const outcomes = await fetchEach(
    [...new Set(request.benchmark === undefined ? symbols : [...symbols, request.benchmark])],
    (symbol) => loadHolding(market, symbol, window, signal),
    signal,
  );
  const stockOutcomes = outcomes.slice(0, symbols.length);
  throwIfAllFailed(stockOutcomes, "prices to compare");
  const holdings = collectValues(outcomes);
  const stocks = collectValues(stockOutcomes);
  const benchmark = holdings.find(({ provenance }) => provenance.symbol === request.benchmark);

  const dates = sharedDates(holdings, window);
  const growthCurve = ({ values }: Holding): number[] => {
    const first = values.get(dates[0] ?? "") ?? Number.NaN;
    return dates.map((date) => (values.get(date) ?? Number.NaN) / first);
  };
  const metrics = new PerformanceMetrics(dates, benchmark && growthCurve(benchmark));
  const measure = (holding: Holding): Comparison["stocks"][number] => ({
    ...holding.provenance,
    basis: holding.basis,
    ...metrics.measure(growthCurve(holding)),
  });

  // The portfolio is dropped if a holding failed, because the rest would be a different portfolio.
  const weights = stocks.length === symbols.length ? request.weights : undefined;
  const fractions = weights?.map((weight) => weight / sum(weights));
  const currencies = new Set(holdings.map(({ provenance }) => majorUnit(provenance.currency)));
  currencies.delete(UNKNOWN_CURRENCY);
  const notes = [
    currencies.size > 1 &&
      `The currencies are mixed (${[...currencies].join(", ")}). Each return is in its own, and nothing is converted, so exchange-rate moves are missing.`,
    holdings.some(({ provenance }) => provenance.currency === UNKNOWN_CURRENCY) &&
      "Not every source names its currency, so the currencies may be mixed.",
    holdings.some(({ basis }) => basis === "close") &&
      "A return on close includes dividends only if the source has already adjusted for them.",
    fractions && "The portfolio is bought at the first close and held, without rebalancing.",
    request.weights &&
      !fractions &&
      "There is no portfolio, since one of its holdings has no prices.",
    !request.benchmark && 'For beta, give a "benchmark" such as ^GSPC.',
    ...metrics.notes,
    ...holdings.map((holding) => lateStartNote(holding, holdings, dates)),
  ];
  const portfolio = fractions && weightedSum(stocks.map(growthCurve), fractions);
  const report = {
    start: metrics.start,
    end: metrics.end,
    sharedDates: dates.length,
    stocks: stocks.map((holding, index) => ({
      ...measure(holding),
      weightPercent: roundDecimals((fractions?.[index] ?? Number.NaN) * 100),
    })),
    benchmark: benchmark && measure(benchmark),
    portfolio: portfolio && metrics.measure(portfolio),
    correlations: pairwiseCorrelations(
      holdings.map((holding) => [holding.provenance.symbol, periodReturns(growthCurve(holding))]),
    ),
    mixedCurrencies: currencies.size > 1,
    notes: notes.filter((note) => typeof note === "string"),
    errors: collectErrors(outcomes),
  };
  const curves = new Map(
    holdings.map((holding) => [holding.provenance.symbol, growthCurve(holding)]),
  );
  if (portfolio) curves.set("Portfolio", portfolio);
  return { report, dates, curves };
}

function weightedSum(curves: readonly number[][], fractions: readonly number[]): number[] {
  return (curves[0] ?? []).map((_, day) =>
    sum(fractions.map((fraction, index) => fraction * (curves[index]?.[day] ?? Number.NaN))),
  );
}

function pairwiseCorrelations(returns: Array<[string, number[]]>): Comparison["correlations"] {
  return returns.flatMap(([a, first], index) =>
    returns.slice(index + 1).flatMap(([b, second]) => {
      const value = roundDecimals(correlation(first, second));
      return value === undefined ? [] : { a, b, correlation: value };
    }),
  );
}

/** Returns a note if this holding's prices start late, and so delay the start of the comparison. */
function lateStartNote(
  holding: Holding,
  holdings: readonly Holding[],
  dates: readonly string[],
): string | false {
  const firstDate = ({ values }: Holding): string => values.keys().next().value ?? "";
  const first = firstDate(holding);
  const isLate =
    first === dates[0] && holdings.some((other) => daysBetween(firstDate(other), first) > 7);
  return (
    isLate &&
    `The prices of ${holding.provenance.symbol} start on ${first}, and so does the comparison.`
  );
}
