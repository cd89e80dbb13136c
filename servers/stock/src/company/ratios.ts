import { daysBetween } from "../market/calendar.ts";
import { percentChange, rounded } from "../market/figures.ts";
import { isYear, type StatementPeriod } from "./statements.ts";

/** More than buybacks or pay in shares move a count in one period, and less than a 3-for-2 split. */
const SHARE_JUMP = 1.4;
/** Below this, rounding to the cent blurs the share count that earnings imply. */
const LEAST_EPS = 0.05;

/** Adds free cash flow, margins, and growth on the period that ended a year before. */
export function withRatios(periods: readonly StatementPeriod[]): StatementPeriod[] {
  return periods.map((period) => {
    const { revenue, operatingCashFlow: inflow, capitalExpenditure: outlay } = period;
    const yearBefore = periods.find(({ end }) => isYear(daysBetween(end, period.end)));
    const margin = (profit: number | undefined): number | undefined =>
      profit !== undefined && revenue && revenue > 0
        ? rounded((profit / revenue) * 100)
        : undefined;
    const growth = (item: "revenue" | "netIncome"): number | undefined => {
      const [from, to] = [yearBefore?.[item], period[item]];
      // Into or out of a loss, a percentage means nothing.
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

/** Warns of neighbouring periods whose earnings per share rest on very different share counts. */
export function shareBreakNotes(periods: readonly StatementPeriod[]): string[] {
  const counts = periods.flatMap(({ end, netIncome, epsDiluted = 0 }) =>
    netIncome && Math.abs(epsDiluted) >= LEAST_EPS ? { end, shares: netIncome / epsDiluted } : [],
  );
  return counts.flatMap((earlier, index) => {
    const later = counts[index - 1] ?? earlier;
    const factor = Math.max(later.shares / earlier.shares, earlier.shares / later.shares);
    return factor >= SHARE_JUMP
      ? `The share count changes ${factor.toFixed(1)}-fold between ${earlier.end} and ${later.end}, as after a split or an offering. Do not compare epsDiluted across that break.`
      : [];
  });
}
