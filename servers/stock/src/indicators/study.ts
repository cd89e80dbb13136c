import { setImmediate as nextTurn } from "node:timers/promises";
import { LONG_WEEKEND_DAYS } from "../market/calendar.ts";
import { tidy } from "../market/figures.ts";
import {
  type History,
  type HistoryRequest,
  type Interval,
  loadHistory,
} from "../market/history.ts";
import type { Market } from "../market/market.ts";
import { unitJumps } from "../market/summary.ts";
import type { Line } from "./formulas.ts";
import { MAX_WARM_UP_BARS, type Spec } from "./spec.ts";

/** Calendar days that hold one bar, with weekends, holidays and sessions of 6.5 hours. */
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
/** The least lead, so that the usual indicators all share one request and one cached reply. */
const LEAST_WARM_UP_BARS = 350;
/** With this share of its warm-up, what is left of an average's start is below a chart's digits. */
const SETTLED = 1 / 3;

export interface Study extends History {
  /** Each line over the bars of the window, by its key. */
  lines: Map<string, Line>;
}

/** The indicators over a window, worked out from as far before it as they remember. */
export async function loadStudy(
  market: Market,
  request: HistoryRequest,
  specs: readonly Spec[],
  signal: AbortSignal,
): Promise<Study> {
  const warmUpBars = Math.max(LEAST_WARM_UP_BARS, ...specs.map((spec) => spec.warmUpBars));
  const leadDays = Math.ceil(warmUpBars * DAYS_PER_BAR[request.interval]) + LONG_WEEKEND_DAYS;
  const [loaded, { compute }] = await Promise.all([
    loadHistory(market, { ...request, leadDays }, signal),
    import("./compute.ts"),
  ]);
  const history = { ...loaded, earlier: loaded.earlier.slice(-MAX_WARM_UP_BARS) };
  const { about, earlier, bars } = history;
  const lines = new Map<string, Line>();
  if (bars.length === 0) return { ...history, lines };

  const all = [...earlier, ...bars];
  const notes = [];
  for (const spec of specs) {
    // Over a long window each takes seconds, so other calls and the deadline come between them.
    await nextTurn();
    signal.throwIfAborted();
    const computed = compute(spec, all);
    if (typeof computed === "string") {
      notes.push(`${spec.keys[0]} is left out: it needs ${computed}, and the source has none.`);
      continue;
    }
    spec.keys.forEach((key, index) => {
      lines.set(key, computed[index]?.slice(earlier.length) ?? []);
    });
    notes.push(...notesOn(spec, computed, history));
  }
  const jump = unitJumps(all.slice(Math.max(0, earlier.length - warmUpBars))).at(-1);
  if (jump) {
    notes.push(`The close jumps about 100-fold on ${jump}, which spoils the values after it.`);
  }
  return { ...history, about: { ...about, notes: [...notes, ...about.notes] }, lines };
}

/** The values that `lines` have at one bar. */
export function valuesAt(lines: Study["lines"], index: number): Record<string, number> {
  const values: Record<string, number> = {};
  for (const [key, line] of lines) {
    const value = line[index];
    if (value === undefined || !Number.isFinite(value)) continue;
    values[key] = Number.isInteger(value) ? value : tidy(value);
  }
  return values;
}

function notesOn(
  { name, keys, warmUpBars }: Spec,
  lines: Line[],
  { earlier, bars }: History,
): string[] {
  const [key] = keys;
  const count = earlier.length + bars.length;
  if (lines.some((line) => line.at(-1) === undefined)) {
    return [`${key} has no value for the last bar: the source's ${count} bars do not give one.`];
  }
  if (name === "obv") {
    return [
      `${key} counts from ${(earlier[0] ?? bars[0])?.date}. Its moves matter, not its level.`,
    ];
  }
  const isRecursive = !["sma", "bollinger", "stochastic"].includes(name);
  if (!isRecursive || earlier.length >= warmUpBars * SETTLED) return [];
  const which = count < warmUpBars * SETTLED ? "values" : "early values";
  return [
    `The source has ${earlier.length || "no"} bars before the window, so the ${which} of ${key} can differ from those of a longer history.`,
  ];
}
