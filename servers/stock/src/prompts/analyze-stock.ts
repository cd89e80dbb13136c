import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";
import { parseSymbol } from "../market/symbols.ts";
import { RANGES } from "../market/window.ts";
import { completeSymbol } from "../resources/complete-symbol.ts";
import type { Services } from "../setup/services.ts";
import { getFinancials } from "../tools/get-financials.ts";
import { getHistory } from "../tools/get-history.ts";
import { getIndicators } from "../tools/get-indicators.ts";
import { getNews } from "../tools/get-news.ts";
import { getQuote } from "../tools/get-quote.ts";

export const analyzeStock: Prompt<Services> = definePrompt({
  name: "analyze_stock",
  title: "Analyze a stock",
  description: "A short, sourced account of a stock's price, trend, business and news.",
  input: {
    symbol: z.string().describe("A ticker, such as NVDA."),
    range: z.enum(RANGES).default("1y").describe("How far to look back, such as 6mo. Default: 1y."),
  },
  complete: { symbol: completeSymbol, range: () => RANGES },
  message: ({ symbol, range }) =>
    [
      `Analyze ${parseSymbol(symbol)} for me.`,
      `1. Call ${getQuote.name} for its latest price.`,
      `2. Call ${getHistory.name} with the range ${range}, and ${getIndicators.name} for sma:50, sma:200 and rsi:14.`,
      `3. If it is a company, call ${getFinancials.name} for the periods annual and ttm, and ${getNews.name}.`,
      "4. Describe the trend, any splits and dividends, then growth, margins, cash flow and debt, then the news.",
      "Use only figures from these results, each with its unit, date and source, and pass on their notes.",
      "Say what is missing and what these figures cannot show. Do not advise me to buy or sell.",
    ].join("\n"),
});
