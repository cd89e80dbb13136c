import { option } from "@org/mcp-shared";
import type { Provider, ProviderDefinition } from "../../market/provider.ts";

export const alphaVantage: ProviderDefinition<{ alphaVantageKey: string | undefined }> = {
  name: "alphavantage",
  methods: ["lastPrice", "series", "search", "profile"],
  setting: "ALPHA_VANTAGE_API_KEY",
  options: {
    alphaVantageKey: option.secret(
      "ALPHA_VANTAGE_API_KEY",
      "Makes Alpha Vantage the fallback for prices.",
    ),
  },
  async create({ alphaVantageKey }, http): Promise<Provider | undefined> {
    if (!alphaVantageKey) return undefined;
    const { AlphaVantageApi } = await import("./api.ts");
    const { AlphaVantageProvider } = await import("./provider.ts");
    const api = http.provider(alphaVantage.name, { intervalMs: 1100 });
    return new AlphaVantageProvider(new AlphaVantageApi(api, alphaVantageKey));
  },
};
