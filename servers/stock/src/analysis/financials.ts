// What is added to a provider's statements before they are shown: ratios, warnings and the text.

import { markdownTable } from "@org/mcp-shared/text";
import { daysBetween } from "../market/calendar.ts";
import type { Filing } from "../market/company.ts";
import { formatTitle, joinLines, listDates } from "../market/format.ts";
import { factorBetween, percentChange, roundDecimals } from "../market/numbers.ts";
import {
  FIGURES,
  FLOWS,
  isYear,
  type StatementPeriod,
  type Statements,
} from "../market/statements.ts";

/**
 * Buybacks and stock pay change a share count by less than this factor, a 3-for-2 split by more.
 */
const SHARE_JUMP_FACTOR = 1.4;
/** A smaller EPS is rounded too coarsely (to the cent) to give a usable share count. */
const MIN_EPS = 0.05;

/** Adds free cash flow, margins, and growth since the period that ended a year earlier. */
export function withRatios(periods: readonly StatementPeriod[]): StatementPeriod[] {
  return periods.map((period) => {
    const { revenue, operatingCashFlow: inflow, capitalExpenditure: outlay } = period;
    const yearBefore = periods.find(({ end }) => isYear(daysBetween(end, period.end)));
    const margin = (profit: number | undefined): number | undefined =>
      profit !== undefined && revenue && revenue > 0
        ? roundDecimals((profit / revenue) * 100)
        : undefined;
    const growth = (item: "revenue" | "netIncome"): number | undefined => {
      const from = yearBefore?.[item];
      const to = period[item];
      // A percentage has no meaning for a change into a loss or out of a loss.
      return from === undefined || to === undefined || to < 0 ? undefined : percentChange(from, to);
    };
    return {
      ...period,
      freeCashFlow: inflow === undefined || outlay === undefined ? undefined : inflow - outlay,
      grossMarginPercent: margin(period.grossProfit),
      operatingMarginPercent: margin(period.operatingIncome),
      netMarginPercent: margin(period.netIncome),
      revenueGrowthPercent: growth("revenue"),
      netIncomeGrowthPercent: growth("netIncome"),
    };
  });
}

/** Returns notes on anything that could mislead a reader who compares these periods. */
export function comparabilityNotes(periods: readonly StatementPeriod[]): string[] {
  return [...periodNotes(periods), ...shareBreakNotes(periods), ...restatementNotes(periods)];
}

/** Gives each note of the periods once, with the periods that it applies to. */
function periodNotes(periods: readonly StatementPeriod[]): string[] {
  return [...new Set(periods.flatMap(({ notes = [] }) => notes))].map((note) => {
    const ends = periods.filter(({ notes }) => notes?.includes(note)).map(({ end }) => end);
    return `For ${listDates(ends)}: ${note}`;
  });
}

/** Warns of neighbouring periods whose earnings per share rest on very different share counts. */
function shareBreakNotes(periods: readonly StatementPeriod[]): string[] {
  const counts = periods.flatMap(({ end, netIncome, epsDiluted = 0 }) =>
    netIncome && Math.abs(epsDiluted) >= MIN_EPS ? { end, shares: netIncome / epsDiluted } : [],
  );
  return counts.flatMap((earlier, index) => {
    const later = counts[index - 1] ?? earlier;
    const factor = factorBetween(later.shares, earlier.shares);
    return factor >= SHARE_JUMP_FACTOR
      ? `The share count changes ${factor.toFixed(1)}-fold between ${earlier.end} and ${later.end}, as after a split or an offering. Do not compare epsDiluted across that break.`
      : [];
  });
}

/** A fourth quarter is the year less nine months, and a company may restate only the year. */
function restatementNotes(periods: readonly StatementPeriod[]): string[] {
  const ends = periods
    .filter(({ restatedIn, derived }) => restatedIn && FLOWS.some((flow) => derived.includes(flow)))
    .map(({ end }) => end);
  if (ends.length === 0) return [];
  return [
    `For ${ends.join(", ")}, the company restated some figures. A derived figure is off if only some of its parts were restated.`,
  ];
}

/** Formats statements in the usual way, as a table with a column for each period. */
export function formatStatements(statements: Statements): string {
  const { period, currency, source, notes, periods } = statements;
  const formatCell = (column: StatementPeriod, figure: (typeof FIGURES)[number]): string =>
    `${column[figure] ?? ""}${column.derived.includes(figure) ? "*" : ""}`;
  const rows = FIGURES.filter((figure) =>
    periods.some((column) => column[figure] !== undefined),
  ).map((figure) => [figure, ...periods.map((column) => formatCell(column, figure))]);
  return joinLines(
    `${formatTitle(statements)}: ${period} statements, in whole units, currency ${currency}. An empty cell is unknown, not zero. Growth is on a year before. Source: ${source}.`,
    ...notes,
    markdownTable(["period end", ...periods.map(({ end }) => end)], rows),
    periods.some(({ derived }) => derived.length > 0) &&
      "* Derived from filed figures, as a fourth quarter is from the year less nine months. A derived epsDiluted is approximate.",
    periods.some(({ derived }) => derived.includes("totalDebt")) &&
      "A derived totalDebt is long-term debt plus current maturities and short-term borrowings, without operating leases.",
    periods.some(({ revenueInUsd }) => revenueInUsd !== undefined) &&
      "revenueInUsd is the company's own translation, at another rate each year. Do not measure growth by it.",
    ...periods.map(formatFiling),
  );
}

function formatFiling({ start, end, filing, restatedIn }: StatementPeriod): string | undefined {
  const cite = ({ form, filed, url }: Filing): string => `${form} of ${filed}, ${url}`;
  const restated = restatedIn ? ` and restated in the ${cite(restatedIn)}` : "";
  return filing && `${start} to ${end}: ${cite(filing)}${restated}`;
}
