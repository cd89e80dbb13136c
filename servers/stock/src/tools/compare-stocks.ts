import { defineTool, type Tool, ToolError, withViewData } from "@org/mcp-shared";
import * as z from "zod";
import { growthChart } from "../chart/growth-chart.ts";
import { compare } from "../comparison/compare.ts";
import { comparison, comparisonText } from "../comparison/report.ts";
import { foldSymbol, splitSymbols } from "../market/symbols.ts";
import { parseWindow } from "../market/window.ts";
import { chartView } from "../resources/chart.ts";
import type { Services } from "../services.ts";
import { symbolArgument, WINDOW_MISNOMERS, windowArguments } from "./arguments.ts";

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
  misnomers: WINDOW_MISNOMERS,
  output: comparison,
  async handler({ symbols: typed, weights: given, benchmark, ...dates }, { market, signal }) {
    const listed = splitSymbols(typed);
    const symbols = [...new Set(listed)];
    if (symbols.length === 0 || symbols.length > MAX_COMPARED) {
      throw new ToolError("invalid_arguments", `"symbols" must name 1 to ${MAX_COMPARED} tickers.`);
    }
    const weights = given?.length ? given : undefined;
    if (weights) checkWeights(weights, listed);
    const request = {
      symbols,
      weights,
      benchmark: benchmark && foldSymbol(benchmark),
      window: parseWindow(dates, "1y"),
    };
    const compared = await compare(market, request, signal);
    return withViewData(compared.report, growthChart(request, compared));
  },
  render: comparisonText,
});

function checkWeights(weights: readonly number[], symbols: readonly string[]): void {
  const twice = symbols.find((symbol, index) => symbols.indexOf(symbol) < index);
  const fault =
    (twice && `"symbols" names ${twice} twice, so its weight is unclear.`) ||
    (weights.length !== symbols.length &&
      `"weights" must have one number for each of the ${symbols.length} symbols, not ${weights.length}.`) ||
    (weights.every((weight) => weight === 0) && '"weights" must not all be zero.');
  if (fault) throw new ToolError("invalid_arguments", fault);
}
