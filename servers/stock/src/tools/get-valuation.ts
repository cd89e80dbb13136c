import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { formatValuations, valuationReport } from "../analysis/valuation/report.ts";
import { collectErrors, collectValues, fetchEach, throwIfAllFailed } from "../market/batch.ts";
import type { Services } from "../setup/services.ts";
import { distinctSymbols } from "./arguments.ts";

const MAX_SYMBOLS = 10;

export const getValuation: Tool<Services> = defineTool({
  name: "get_valuation",
  title: "Get valuations",
  description:
    "Market cap, share counts, enterprise value, P/E and other multiples, yields, 52-week range and next earnings date, side by side. For a fund, its costs and largest holdings.",
  annotations: { effect: "read", openWorld: true },
  input: {
    symbols: z
      .array(z.string().max(500))
      .min(1)
      .max(MAX_SYMBOLS)
      .describe(`1 to ${MAX_SYMBOLS} tickers.`),
  },
  output: valuationReport,
  async handler({ symbols }, { market, signal }) {
    const { loadValuation } = await import("../analysis/valuation/valuation.ts");
    const outcomes = await fetchEach(
      distinctSymbols(symbols, MAX_SYMBOLS),
      (symbol) => loadValuation(market, symbol, signal),
      signal,
    );
    throwIfAllFailed(outcomes, "a valuation");
    return page(outcomes, {
      result: (rows) => ({ valuations: collectValues(rows), errors: collectErrors(rows) }),
      next: (rows) => ({ symbols: outcomes.slice(rows.length).map(({ symbol }) => symbol) }),
    });
  },
  render: formatValuations,
});
