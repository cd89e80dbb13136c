import { defineTool, type Tool, ToolError, withViewData } from "@org/mcp-shared";
import * as z from "zod";
import { growthChart } from "../analysis/chart/growth-chart.ts";
import { comparison, formatComparison } from "../analysis/comparison/report.ts";
import { normalizeSymbol, splitSymbols } from "../market/symbols.ts";
import { parseWindow } from "../market/window.ts";
import { chartView } from "../resources/chart.ts";
import type { Services } from "../setup/services.ts";
import { REJECTED_WINDOW_ALIASES, symbolArgument, windowArguments } from "./arguments.ts";

export const MAX_COMPARED = 20;

export const compareStocks: Tool<Services> = defineTool({
  name: "compare_stocks",
  title: "Compare stocks",
  description:
    "Total and annual return, volatility, worst drawdown, correlation and beta of symbols on the dates they share, with a chart. With weights, also of their portfolio. The default range is 1y.",
  annotations: { effect: "read", openWorld: true },
  view: chartView,
  input: {
    symbols: z
      .array(z.string().max(500))
      .min(1)
      .max(MAX_COMPARED)
      .describe(`1 to ${MAX_COMPARED} tickers.`),
    weights: z
      .array(z.number().min(0).max(1e15))
      .max(MAX_COMPARED)
      .optional()
      .describe("Each symbol's part of the starting value, in any scale, such as [60, 40]."),
    benchmark: symbolArgument
      .optional()
      .describe("The ticker to measure beta against, such as ^GSPC."),
    ...windowArguments,
  },
  rejectedAliases: REJECTED_WINDOW_ALIASES,
  output: comparison,
  async handler(
    { symbols: symbolInput, weights: weightInput, benchmark, ...dates },
    { market, signal },
  ) {
    const listed = splitSymbols(symbolInput);
    const symbols = [...new Set(listed)];
    if (symbols.length === 0 || symbols.length > MAX_COMPARED) {
      throw new ToolError("invalid_arguments", `"symbols" must name 1 to ${MAX_COMPARED} tickers.`);
    }
    const weights = weightInput?.length ? weightInput : undefined;
    if (weights) checkWeights(weights, listed);
    const request = {
      symbols,
      weights,
      benchmark: benchmark && normalizeSymbol(benchmark),
      window: parseWindow(dates, "1y"),
    };
    const { compare } = await import("../analysis/comparison/compare.ts");
    const result = await compare(market, request, signal);
    return withViewData(result.report, growthChart(request, result));
  },
  render: formatComparison,
});

function checkWeights(weights: readonly number[], symbols: readonly string[]): void {
  const invalid = (message: string): ToolError => new ToolError("invalid_arguments", message);
  const duplicate = symbols.find((symbol, index) => symbols.indexOf(symbol) < index);
  if (duplicate) throw invalid(`"symbols" names ${duplicate} twice, so its weight is unclear.`);
  if (weights.length !== symbols.length) {
    throw invalid(
      `"weights" must have one number for each of the ${symbols.length} symbols, not ${weights.length}.`,
    );
  }
  if (weights.every((weight) => weight === 0)) throw invalid('"weights" must not all be zero.');
}
