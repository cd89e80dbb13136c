import { daysBetween } from "../market/calendar.ts";
import { percentChange, rounded } from "../market/figures.ts";
import { isYear, type StatementPeriod } from "./statements.ts";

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
