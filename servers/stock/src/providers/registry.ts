import type { HttpClient } from "@org/mcp-shared/http";
import type { Provider, ProviderDefinition } from "../market/provider.ts";
import { alphaVantage } from "./alphavantage/definition.ts";
import { csv } from "./csv/definition.ts";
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

/** Names the providers that have `method`, as in "csv (with --csv-dir) or yahoo". */
export function providersWith(method: keyof Provider): string {
  return DEFINITIONS.filter(({ methods }) => methods.includes(method))
    .map(({ name, setting }) => (setting ? `${name} (with ${setting})` : name))
    .join(" or ");
}

/** Returns the providers that `--providers` names and the user has configured, in that order. */
export async function createProviders(
  options: ProviderOptions,
  http: HttpClient,
): Promise<Provider[]> {
  const named = [...new Set(options.providers)].flatMap(
    (name) => DEFINITIONS.find((definition) => definition.name === name) ?? [],
  );
  const providers = await Promise.all(named.map(({ create }) => create(options, http)));
  return providers.filter((provider) => provider !== undefined);
}
