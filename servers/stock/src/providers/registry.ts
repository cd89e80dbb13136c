import type { HttpClient } from "@org/mcp-shared/http";
import type { Provider, ProviderDefinition } from "../market/provider.ts";
import { alphaVantage } from "./alphavantage/provider.ts";
import { csv } from "./csv/provider.ts";
import { edgar } from "./edgar/provider.ts";
import { yahoo } from "./yahoo/provider.ts";

/** Every provider, in the default order of `--providers`. A new provider is added here. */
const DEFINITIONS = [csv, yahoo, alphaVantage, edgar] as const;

/** The options of all providers together. A type inferred from a parameter is an intersection. */
type ProviderOptions = (typeof DEFINITIONS)[number]["create"] extends (
  options: infer Options,
  http: HttpClient,
) => unknown
  ? Options
  : never;

const [first, ...others] = DEFINITIONS;
export const PROVIDER_NAMES = [first.name, ...others.map(({ name }) => name)] as const;

export const PROVIDER_OPTIONS: ProviderDefinition<Omit<ProviderOptions, "providers">>["options"] =
  Object.assign({}, ...DEFINITIONS.map(({ options }) => options));

/** Returns the providers that `--providers` names and the user has configured, in that order. */
export async function createProviders(
  options: ProviderOptions,
  http: HttpClient,
): Promise<Provider[]> {
  // Providers that are not named are created too, so that a wrong setting always stops the server.
  const providers = await Promise.all(DEFINITIONS.map(({ create }) => create(options, http)));
  return [...new Set(options.providers)].flatMap(
    (name) => providers.find((provider) => provider?.name === name) ?? [],
  );
}
