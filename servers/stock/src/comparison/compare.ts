import { daysBetween } from "../market/calendar.ts";
import { askEach, failuresOf, requireSome, successesOf } from "../market/failures.ts";
import { majorUnit, rounded } from "../market/figures.ts";
import type { Market } from "../market/market.ts";
import { UNKNOWN_CURRENCY } from "../market/prices.ts";
import type { Window } from "../market/window.ts";
import type { Comparison } from "./report.ts";
import { correlation, returnsOf, sum } from "./statistics.ts";
import { loadTrack, sharedDates, type Track } from "./track.ts";
import { Yardstick } from "./yardstick.ts";

export interface ComparisonRequest {
  symbols: string[];
  /** One for each symbol, in any scale. */
  weights: number[] | undefined;
  benchmark: string | undefined;
  window: Window;
}

export interface Compared {
  report: Comparison;
  dates: string[];
  /** What 1 had become on each date, by symbol, and for the portfolio. */
  paths: Map<string, number[]>;
}

/** Measures all the symbols on the dates that they share. One that fails is left out. */
export async function compare(
  market: Market,
  request: ComparisonRequest,
  signal: AbortSignal,
): Promise<Compared> {
  const { symbols, window } = request;
  const outcomes = await askEach(
    [...new Set([...symbols, request.benchmark ?? []].flat())],
    (symbol) => loadTrack(market, symbol, window, signal),
    signal,
  );
  const chosen = outcomes.slice(0, symbols.length);
  requireSome(chosen, "prices to compare");
  const [tracks, held] = [successesOf(outcomes), successesOf(chosen)];
  const benchmark = tracks.find(({ about }) => about.symbol === request.benchmark);

  const dates = sharedDates(tracks, window);
  const pathOf = ({ values }: Track): number[] => {
    const first = values.get(dates[0] ?? "") ?? Number.NaN;
    return dates.map((date) => (values.get(date) ?? Number.NaN) / first);
  };
  const yardstick = new Yardstick(dates, benchmark && pathOf(benchmark));
  const measure = (track: Track): Comparison["stocks"][number] => ({
    ...track.about,
    basis: track.basis,
    ...yardstick.measure(pathOf(track)),
  });

  // Without one of its holdings, a portfolio would be another portfolio.
  const weights = held.length === symbols.length ? request.weights : undefined;
  const shares = weights?.map((weight) => weight / sum(weights));
  const currencies = new Set(tracks.map(({ about }) => majorUnit(about.currency)));
  currencies.delete(UNKNOWN_CURRENCY);
  const notes = [
    currencies.size > 1 &&
      `The currencies are mixed (${[...currencies].join(", ")}). Each return is in its own, and nothing is converted, so exchange-rate moves are missing.`,
    tracks.some(({ about }) => about.currency === UNKNOWN_CURRENCY) &&
      "Not every source names its currency, so the currencies may be mixed.",
    tracks.some(({ basis }) => basis === "close") &&
      "A return on close includes dividends only if the source has already adjusted for them.",
    shares && "The portfolio is bought at the first close and held, without rebalancing.",
    request.weights && !shares && "There is no portfolio, since one of its holdings has no prices.",
    !request.benchmark && 'For beta, give a "benchmark" such as ^GSPC.',
    ...yardstick.notes,
    ...tracks.map((track) => lateStartNote(track, tracks, dates)),
  ];
  const portfolio = shares && blend(held.map(pathOf), shares);
  const report = {
    start: yardstick.start,
    end: yardstick.end,
    sharedDates: dates.length,
    stocks: held.map((track, index) => ({
      ...measure(track),
      weightPercent: rounded((shares?.[index] ?? Number.NaN) * 100),
    })),
    benchmark: benchmark && measure(benchmark),
    portfolio: portfolio && yardstick.measure(portfolio),
    correlations: correlationsOf(
      tracks.map((track) => [track.about.symbol, returnsOf(pathOf(track))]),
    ),
    mixedCurrencies: currencies.size > 1,
    notes: notes.filter((note) => typeof note === "string"),
    errors: failuresOf(outcomes),
  };
  const paths = new Map(tracks.map((track) => [track.about.symbol, pathOf(track)]));
  if (portfolio) paths.set("Portfolio", portfolio);
  return { report, dates, paths };
}

function blend(paths: readonly number[][], shares: readonly number[]): number[] {
  return (paths[0] ?? []).map((_, day) =>
    sum(shares.map((share, index) => share * (paths[index]?.[day] ?? Number.NaN))),
  );
}

function correlationsOf(returns: Array<[string, number[]]>): Comparison["correlations"] {
  return returns.flatMap(([a, first], index) =>
    returns.slice(index + 1).flatMap(([b, second]) => {
      const value = rounded(correlation(first, second));
      return value === undefined ? [] : { a, b, correlation: value };
    }),
  );
}

/** Names the holding that is why the comparison starts later than another's prices do. */
function lateStartNote(
  track: Track,
  tracks: readonly Track[],
  dates: readonly string[],
): string | false {
  const firstOf = ({ values }: Track): string => values.keys().next().value ?? "";
  const first = firstOf(track);
  const isLate =
    first === dates[0] && tracks.some((other) => daysBetween(firstOf(other), first) > 7);
  return (
    isLate && `The prices of ${track.about.symbol} start on ${first}, and so does the comparison.`
  );
}
