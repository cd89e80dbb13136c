import { addDays, daysBetween } from "../../market/calendar.ts";
import { isYear, type PeriodKind } from "../../market/statements.ts";
import { addToGroup, type Period } from "./fact-index.ts";
import type { Fact } from "./facts.ts";

/** Finds the periods that `facts` report or imply, newest first, from their dates alone. */
export function findPeriods(kind: PeriodKind, facts: readonly Fact[]): Period[] {
  const spans = facts
    .flatMap(({ start, end, form, filed }) => (start ? { start, end, form, filed } : []))
    .sort((a, b) => b.filed.localeCompare(a.filed));
  // Some quarterly reports also give the last twelve months, which are not a fiscal year.
  const years = spans.filter((span) => isYear(lengthInDays(span)) && !span.form.startsWith("10-Q"));
  if (kind === "annual") return distinctByEnd(years);
  const quarters = distinctByEnd([...spans, ...impliedPeriods(spans)].filter(isQuarter));
  if (kind === "quarterly") return quarters;
  const trailing = quarters.flatMap(({ end }) => {
    const yearBefore = quarters.find((other) => isYear(daysBetween(other.end, end)));
    return yearBefore ? { start: addDays(yearBefore.end, 1), end } : [];
  });
  return distinctByEnd([...years, ...trailing]);
}

/** The periods between running totals with the same start, such as Q4 between 9 and 12 months. */
function impliedPeriods(spans: readonly Period[]): Period[] {
  const endsByStart = new Map<string, string[]>();
  for (const { start, end } of spans) addToGroup(endsByStart, start, end);
  return [...endsByStart.values()].flatMap((all) => {
    const ends = [...new Set(all)].sort();
    return ends.slice(1).map((end, index) => ({ start: addDays(ends[index] ?? end, 1), end }));
  });
}

/** The range is wide because some retailers have three quarters of 12 weeks and one of 16 or 17. */
function isQuarter(period: Period): boolean {
  return lengthInDays(period) >= 80 && lengthInDays(period) <= 120;
}

function lengthInDays({ start, end }: Period): number {
  return daysBetween(start, end) + 1;
}

/** Keeps the first period for each end date, and sorts the periods newest first. */
function distinctByEnd(periods: readonly Period[]): Period[] {
  const byEnd = new Map(periods.toReversed().map(({ start, end }) => [end, { start, end }]));
  return [...byEnd.values()].sort((a, b) => b.end.localeCompare(a.end));
}
