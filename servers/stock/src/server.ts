import { defineServer, option, pathValue, ToolError } from "@org/mcp-shared";
import { HttpClient, providerOptions } from "@org/mcp-shared/http";
import * as z from "zod";
import manifest from "../package.json" with { type: "json" };
import { listFiles } from "./csv/folder.ts";
import { CsvProvider } from "./csv/provider.ts";
import { Market } from "./market/market.ts";
import type { PriceProvider } from "./market/provider.ts";
import { analyzeStock } from "./prompts/analyze-stock.ts";
import { quoteResource } from "./resources/quote.ts";
import type { Services } from "./services.ts";
import { getHistory } from "./tools/get-history.ts";
import { getQuote } from "./tools/get-quote.ts";
import { YahooProvider } from "./yahoo/provider.ts";

export const server = defineServer({
  name: "stock",
  version: manifest.version,
  description: manifest.description,
  instructions:
    "Give each price with its unit, time and source, and pass on a result's notes. Prices can be delayed. A missing figure is unknown, not zero.",
  options: {
    csvDir: option.value(
      "DIR",
      "A folder with one SYMBOL.csv for each symbol.",
      pathValue.optional(),
    ),
    ...providerOptions(["csv", "yahoo"]),
    yahooUserAgent: option.value(
      "TEXT",
      "The User-Agent sent to Yahoo. Try another if every request is rate limited.",
      z
        .string()
        .regex(/^[ -~]+$/, "must be one line of ASCII text")
        .default(`Mozilla/5.0 (compatible; mcp-stock/${manifest.version})`),
    ),
  },
  async context(setup): Promise<Services> {
    const { csvDir, providers, yahooUserAgent } = setup.options;
    // A mistyped folder must not quietly turn the user's own prices into Yahoo's.
    if (csvDir) await listFiles(csvDir);
    const http = new HttpClient(setup, { userAgent: yahooUserAgent });
    const available: Record<(typeof providers)[number], PriceProvider[]> = {
      csv: csvDir ? [new CsvProvider(csvDir)] : [],
      yahoo: [new YahooProvider(http.provider("yahoo", { intervalMs: 100 }))],
    };
    const chosen = [...new Set(providers)].flatMap((name) => available[name]);
    if (chosen.length > 0) return { market: new Market(chosen) };
    throw new ToolError(
      "not_configured",
      "The csv provider is the only one, and it has no folder.",
      {
        hint: "Add --csv-dir DIR.",
      },
    );
  },
  tools: [getQuote, getHistory],
  resources: [quoteResource],
  prompts: [analyzeStock],
});
