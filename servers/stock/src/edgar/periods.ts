import { isYear, type PeriodKind } from "../company/statements.ts";
import { addDays, daysBetween } from "../market/calendar.ts";
import type { Fact } from "./facts.ts";
import { append, type Period } from "./ledger.ts";

/** The periods that `facts` report on or imply, newest first. They go by dates alone. */
export function periodsOf(kind: PeriodKind, facts: readonly Fact[]): Period[] {
  const spans = facts
    .flatMap(({ start, end, form, filed }) => (start ? { start, end, form, filed } : []))
    .sort((a, b) => b.filed.localeCompare(a.filed));
  // Some quarterly reports also give the last twelve months, which are no fiscal year.
  const years = spans.filter((span) => isYear(lengthOf(span)) && !span.form.startsWith("10-Q"));
  if (kind === "annual") return distinct(years);
  const quarters = distinct([...spans, ...stepsBetween(spans)].filter(isQuarter));
  if (kind === "quarterly") return quarters;
  const trailing = quarters.flatMap(({ end }) => {
    const yearBefore = quarters.find((other) => isYear(daysBetween(other.end, end)));
    return yearBefore ? { start: addDays(yearBefore.end, 1), end } : [];
  });
  return distinct([...years, ...trailing]);
}

/** What lies between running totals with the same start, as Q4 does between 9 and 12 months. */
function stepsBetween(spans: readonly Period[]): Period[] {
  const endsByStart = new Map<string, string[]>();
  for (const { start, end } of spans) append(endsByStart, start, end);
  return [...endsByStart.values()].flatMap((all) => {
    const ends = [...new Set(all)].sort();
    return ends.slice(1).map((end, index) => ({ start: addDays(ends[index] ?? end, 1), end }));
  });
}

/** Some retailers have quarters of 12 weeks, and one of 16 or 17. */
function isQuarter(period: Period): boolean {
  return lengthOf(period) >= 80 && lengthOf(period) <= 120;
}

function lengthOf({ start, end }: Period): number {
  return daysBetween(start, end) + 1;
}

/** The first period with each end. */
function distinct(periods: readonly Period[]): Period[] {
  const byEnd = new Map(periods.toReversed().map(({ start, end }) => [end, { start, end }]));
  return [...byEnd.values()].sort((a, b) => b.end.localeCompare(a.end));
}
