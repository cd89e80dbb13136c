import { type Setup, ToolError } from "@org/mcp-shared";
import { HttpClient } from "@org/mcp-shared/http";
import { AlphaVantageApi } from "./alphavantage/api.ts";
import { AlphaVantageProvider } from "./alphavantage/provider.ts";
import { listFiles } from "./csv/folder.ts";
import { CsvProvider } from "./csv/provider.ts";
import { EDGAR_POLICY, EdgarApi } from "./edgar/api.ts";
import { EdgarProvider } from "./edgar/provider.ts";
import { Market } from "./market/market.ts";
import type { Provider } from "./market/provider.ts";
import type { Options } from "./options.ts";
import { YahooProvider } from "./yahoo/provider.ts";

export interface Services {
  market: Market;
}

export async function createServices(setup: Setup<Options>): Promise<Services> {
  return { market: new Market(await createProviders(setup)) };
}

/** The providers that the options choose and make possible, in their order. */
async function createProviders(setup: Setup<Options>): Promise<Provider[]> {
  const { csvDir, providers, yahooUserAgent, secUserAgent, alphaVantageKey } = setup.options;
  // A mistyped folder must not quietly turn the user's own prices into Yahoo's.
  if (csvDir) await listFiles(csvDir);
  else if (providers.every((name) => name === "csv")) {
    throw new ToolError(
      "not_configured",
      "The csv provider is the only one, and it has no folder.",
      { hint: "Add --csv-dir DIR." },
    );
  }

  const http = new HttpClient(setup, { userAgent: yahooUserAgent });
  const alphaVantage = http.provider("alphavantage", { intervalMs: 1100 });
  const edgar = http.provider("edgar", EDGAR_POLICY);
  const available: Record<(typeof providers)[number], Provider[]> = {
    csv: csvDir ? [new CsvProvider(csvDir)] : [],
    yahoo: [new YahooProvider(http.provider("yahoo", { intervalMs: 100 }))],
    alphavantage: alphaVantageKey
      ? [new AlphaVantageProvider(new AlphaVantageApi(alphaVantage, alphaVantageKey))]
      : [],
    // Without a User-Agent it sends nothing, and its error says how to set one.
    edgar: [new EdgarProvider(new EdgarApi(edgar, secUserAgent))],
  };
  return [...new Set(providers)].flatMap((name) => available[name]);
}
