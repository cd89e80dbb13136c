import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { LONG_WEEKEND_DAYS } from "../../market/calendar.ts";
import { findUnitJumps, roundSignificant } from "../../market/numbers.ts";
import type { Market } from "../../providers/market.ts";
import { type History, type HistoryRequest, type Interval, loadHistory } from "../history/load.ts";
import type { Line } from "./formulas.ts";
import { type IndicatorSpec, MAX_WARM_UP_BARS } from "./spec.ts";

/** The calendar days for each bar, allowing for weekends, holidays and sessions of 6.5 hours. */
const DAYS_PER_BAR: Record<Interval, number> = {
  "1d": 1.5,
  "1wk": 7,
  "1mo": 31,
  "3mo": 92,
  "1m": 0.004,
  "2m": 0.008,
  "5m": 0.02,
  "15m": 0.06,
  "30m": 0.12,
  "1h": 0.24,
};
/** With this minimum, the common indicators all make the same request and share a cached reply. */
const MIN_WARM_UP_BARS = 350;
/** After this fraction of the warm-up, the start value's effect is too small to see on a chart. */
const CONVERGED_FRACTION = 1 / 3;

export interface IndicatorHistory extends History {
  /** The values of each line for the bars of the window, by the line's name. */
  lines: Map<string, Line>;
}

/** Computes indicators over a window. The prices before the window are loaded as the warm-up. */
export async function loadIndicators(
  market: Market,
  request: HistoryRequest,
  specs: readonly IndicatorSpec[],
  signal: AbortSignal,
): Promise<IndicatorHistory> {
  const warmUpBars = Math.max(MIN_WARM_UP_BARS, ...specs.map((spec) => spec.warmUpBars));
  const leadDays = Math.ceil(warmUpBars * DAYS_PER_BAR[request.interval]) + LONG_WEEKEND_DAYS;
  const [loaded, { compute }] = await Promise.all([
    loadHistory(market, { ...request, leadDays }, signal),
    import("./formulas.ts"),
  ]);
  const history = { ...loaded, earlierBars: loaded.earlierBars.slice(-MAX_WARM_UP_BARS) };
  const { provenance, earlierBars, bars } = history;
  const lines = new Map<string, Line>();
  if (bars.length === 0) return { ...history, lines };

  const all = [...earlierBars, ...bars];
  const notes = [];
  for (const spec of specs) {
    // An indicator can take seconds on a long window, so other calls and the deadline get a turn.
    await yieldToEventLoop();
    signal.throwIfAborted();
    const computed = compute(spec, all);
    if (typeof computed === "string") {
      notes.push(`${spec.keys[0]} is left out: it needs ${computed}, and the source has none.`);
      continue;
    }
    spec.keys.forEach((key, index) => {
      lines.set(key, computed[index]?.slice(earlierBars.length) ?? []);
    });
    notes.push(...warmUpNotes(spec, computed, history));
  }
  const jump = findUnitJumps(all.slice(Math.max(0, earlierBars.length - warmUpBars))).at(-1);
  if (jump) {
    notes.push(`The close jumps about 100-fold on ${jump}, which spoils the values after it.`);
  }
  return {
    ...history,
    provenance: { ...provenance, notes: [...notes, ...provenance.notes] },
    lines,
  };
}

/** The values that `lines` have at one bar. */
export function valuesAt(lines: IndicatorHistory["lines"], index: number): Record<string, number> {
  const values: Record<string, number> = {};
  for (const [key, line] of lines) {
    const value = line[index];
    if (value === undefined || !Number.isFinite(value)) continue;
    values[key] = Number.isInteger(value) ? value : roundSignificant(value);
  }
  return values;
}

function warmUpNotes(
  { name, keys, warmUpBars }: IndicatorSpec,
  lines: Line[],
  { earlierBars, bars }: History,
): string[] {
  const [key] = keys;
  const count = earlierBars.length + bars.length;
  if (lines.some((line) => line.at(-1) === undefined)) {
    return [`${key} has no value for the last bar: the source's ${count} bars do not give one.`];
  }
  if (name === "obv") {
    return [
      `${key} counts from ${(earlierBars[0] ?? bars[0])?.date}. Its moves matter, not its level.`,
    ];
  }
  const isRecursive = !["sma", "bollinger", "stochastic"].includes(name);
  if (!isRecursive || earlierBars.length >= warmUpBars * CONVERGED_FRACTION) return [];
  const which = count < warmUpBars * CONVERGED_FRACTION ? "values" : "early values";
  return [
    `The source has ${earlierBars.length || "no"} bars before the window, so the ${which} of ${key} can differ from those of a longer history.`,
  ];
}
