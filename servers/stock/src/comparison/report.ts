import { markdownTable } from "@org/mcp-shared/text";
import * as z from "zod";
import { failure, failureText } from "../market/failures.ts";
import { provenance } from "../market/prices.ts";
import { linesOf, titleOf } from "../market/wording.ts";

const figure = z.number().optional();

const performance = z.object({
  totalReturnPercent: figure,
  annualReturnPercent: figure.describe("Compounded. Not given for under a year."),
  volatilityPercent: figure.describe("Annualised."),
  maxDrawdownPercent: figure.describe("Zero or negative."),
  drawdownPeak: z.string().optional(),
  drawdownTrough: z.string().optional(),
  beta: figure,
});
export type Performance = z.output<typeof performance>;

const stock = provenance.extend({
  basis: z.enum(["adjClose", "close"]).describe("adjClose includes dividends."),
  weightPercent: figure,
  ...performance.shape,
});

export const comparison = z.object({
  start: z.string(),
  end: z.string(),
  sharedDates: z.number(),
  stocks: z.array(stock),
  benchmark: stock.optional(),
  portfolio: performance.optional(),
  correlations: z.array(z.object({ a: z.string(), b: z.string(), correlation: z.number() })),
  mixedCurrencies: z.boolean(),
  notes: z.array(z.string()),
  errors: z.array(failure),
});
export type Comparison = z.output<typeof comparison>;

const HEADER = ["", "total return", "a year", "volatility", "worst drawdown", "beta", "data"];

export function comparisonText(report: Comparison): string {
  const { start, end, sharedDates, stocks, benchmark, portfolio, correlations } = report;
  const stockRow = (one: z.output<typeof stock>, role = ""): string[] => [
    `${titleOf(one)}${role}`,
    ...cellsOf(one),
    `${one.basis}, currency ${one.currency}, from ${one.file ?? one.source}`,
  ];
  const weights = stocks.map(({ symbol, weightPercent }) => `${symbol} ${percent(weightPercent)}`);
  const rows = [
    ...stocks.map((one) => stockRow(one)),
    ...(benchmark ? [stockRow(benchmark, ", the benchmark")] : []),
    ...(portfolio ? [["Portfolio", ...cellsOf(portfolio), weights.join(", ")]] : []),
  ];
  const pairs = correlations.map(
    ({ a, b, correlation }) => `${a} and ${b} ${correlation.toFixed(2)}`,
  );
  return linesOf(
    `From the close of ${start} to that of ${end}, on ${sharedDates} shared dates.`,
    markdownTable(HEADER, rows),
    pairs.length > 0 && `Correlation of returns: ${pairs.join("; ")}.`,
    ...report.notes,
    ...noteLines([...stocks, ...(benchmark ? [benchmark] : [])]),
    ...report.errors.map(failureText),
  );
}

/** Holdings with the same notes share a line. */
function noteLines(holdings: ReadonlyArray<z.output<typeof stock>>): string[] {
  const symbolsOf = new Map<string, string[]>();
  for (const { symbol, notes } of holdings) {
    const text = notes.join(" ");
    if (text) symbolsOf.set(text, [...(symbolsOf.get(text) ?? []), symbol]);
  }
  return Array.from(symbolsOf, ([text, symbols]) => `${symbols.join(", ")}: ${text}`);
}

function cellsOf(one: Performance): string[] {
  const when = one.drawdownPeak ? ` (${one.drawdownPeak} to ${one.drawdownTrough})` : "";
  return [
    percent(one.totalReturnPercent),
    percent(one.annualReturnPercent),
    percent(one.volatilityPercent),
    percent(one.maxDrawdownPercent) + when,
    one.beta?.toFixed(2) ?? "",
  ];
}

function percent(value: number | undefined): string {
  return value === undefined ? "" : `${value.toFixed(2)}%`;
}
