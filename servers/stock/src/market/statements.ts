import * as z from "zod";
import { filing } from "./company.ts";
import { sourceInfo } from "./source-info.ts";

export const PERIODS = ["annual", "quarterly", "ttm"] as const;
export type PeriodKind = (typeof PERIODS)[number];

const figure = z.number().optional();

/** Amounts over a period, which can be added and subtracted. Payments are positive. */
const flows = z.object({
  revenue: figure,
  costOfRevenue: figure,
  grossProfit: figure,
  researchAndDevelopment: figure,
  operatingIncome: figure,
  depreciationAndAmortization: figure,
  incomeTax: figure,
  netIncome: figure,
  operatingCashFlow: figure,
  investingCashFlow: figure,
  financingCashFlow: figure,
  capitalExpenditure: figure,
  dividendsPaid: figure,
  shareRepurchases: figure,
});
/** Amounts on a period's last day. */
const balances = z.object({
  cash: figure,
  shortTermInvestments: figure,
  currentAssets: figure,
  totalAssets: figure,
  currentLiabilities: figure,
  longTermDebt: figure,
  totalDebt: figure,
  totalLiabilities: figure,
  minorityInterest: figure,
  preferredStock: figure,
  equity: figure,
});
const items = flows.extend({ epsDiluted: figure, dilutedShares: figure, ...balances.shape });
/**
 * The items and the ratios computed from them. Growth compares with the same period a year before.
 */
const figures = items.extend({
  revenueInUsd: figure.describe("A foreign company's own translation, at its own rate."),
  freeCashFlow: figure,
  grossMarginPercent: figure,
  operatingMarginPercent: figure,
  netMarginPercent: figure,
  revenueGrowthPercent: figure,
  netIncomeGrowthPercent: figure,
});

export const FLOWS = flows.keyof().options;
export const ITEMS = items.keyof().options;
export const FIGURES = figures.keyof().options;
export type Item = (typeof ITEMS)[number];

export const statementPeriod = z.object({
  start: z.string().optional(),
  end: z.string(),
  ...figures.shape,
  notes: z
    .array(z.string())
    .optional()
    .describe("Which figures are withheld or combined, and why."),
  derived: z.array(z.string()).describe("Figures worked out from filed ones, not filed as such."),
  filing: filing.optional().describe("The first report of this period."),
  restatedIn: filing.optional().describe("The latest report that changed one of its figures."),
});
export type StatementPeriod = z.output<typeof statementPeriod>;

export const statements = sourceInfo.extend({
  symbol: z.string(),
  name: z.string().optional(),
  currency: z.string().describe("That of the accounts. Amounts are in whole units."),
  period: z.enum(PERIODS),
  periods: z.array(statementPeriod).describe("Newest first. A missing figure is unknown."),
});
export type Statements = z.output<typeof statements>;

export interface StatementsRequest {
  symbol: string;
  period: PeriodKind;
}

export function isBalance(item: string): boolean {
  return item in balances.shape;
}

/** Whether `days` is the length of a fiscal year, which may have 52 or 53 weeks. */
export function isYear(days: number): boolean {
  return days >= 350 && days <= 380;
}
