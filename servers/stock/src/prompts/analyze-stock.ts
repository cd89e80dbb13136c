import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";
import { parseSymbol } from "../market/symbols.ts";
import { RANGES } from "../market/window.ts";
import type { Services } from "../services.ts";
import { getHistory } from "../tools/get-history.ts";
import { getQuote } from "../tools/get-quote.ts";

export const analyzeStock: Prompt<Services> = definePrompt({
  name: "analyze_stock",
  title: "Analyze a stock",
  description: "A short, sourced account of where a stock stands and how it got there.",
  input: {
    symbol: z.string().describe("A ticker, such as NVDA."),
    range: z.enum(RANGES).default("1y").describe("How far to look back, such as 6mo. Default: 1y."),
  },
  complete: { symbol: (_typed, { market }) => market.symbols(), range: () => RANGES },
  message: ({ symbol, range }) =>
    [
      `Analyze ${parseSymbol(symbol)} for me.`,
      `1. Call ${getQuote.name} for its latest price.`,
      `2. Call ${getHistory.name} with the range ${range}. Beyond a year, use the interval 1wk or 1mo.`,
      "3. Describe the trend, the highest and lowest close, the largest moves, and any splits and dividends.",
      "Use only figures from these results, each with its unit, date and source, and pass on their notes.",
      "Say what prices alone cannot show. Do not advise me to buy or sell.",
    ].join("\n"),
});
