import { defineResource, type Resource } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../setup/services.ts";
import { completeSymbol } from "./complete-symbol.ts";

export const quoteResource: Resource<Services> = defineResource({
  uri: "stock://quote/{symbol}",
  name: "quote",
  title: "Quote",
  description: "The latest price of a symbol, with its change, time, unit and source.",
  mimeType: "application/json",
  input: { symbol: z.string() },
  list: async ({ market }) =>
    (await market.symbols()).map((symbol) => ({
      uri: `stock://quote/${encodeURIComponent(symbol)}`,
      name: `${symbol} quote`,
    })),
  complete: { symbol: completeSymbol },
  read: async ({ symbol }, { market, signal }) =>
    JSON.stringify(await market.quote(symbol, signal)),
});
