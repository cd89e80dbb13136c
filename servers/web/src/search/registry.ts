// The only file outside providers/ that names a search provider.
import type { HttpClient } from "@org/mcp-shared/http";
import type { CommonSettings, ProviderDefinition, SearchProvider } from "./provider/provider.ts";
import { brave } from "./providers/brave.ts";
import { duckduckgo } from "./providers/duckduckgo.ts";
import { exa } from "./providers/exa.ts";
import { searxng } from "./providers/searxng.ts";
import { tavily } from "./providers/tavily.ts";
import { wikipedia } from "./providers/wikipedia.ts";

/**
 * To add a provider, give it a file in providers/ and list it here. The order is the default order
 * of a search, and also the order of the providers' options in the help text.
 */
const DEFINITIONS: readonly [ProviderDefinition, ...ProviderDefinition[]] = [
  searxng,
  brave,
  tavily,
  exa,
  duckduckgo,
  wikipedia,
];

const [firstDefinition, ...otherDefinitions] = DEFINITIONS;
export const PROVIDER_NAMES: readonly [string, ...string[]] = [
  firstDefinition.name,
  ...otherDefinitions.map(({ name }) => name),
];

/** The options that the providers declare. The server parses them along with its own. */
export const SEARCH_PROVIDER_OPTIONS: object = Object.fromEntries(
  DEFINITIONS.flatMap(({ options }) => Object.entries(options)),
);

export interface Providers {
  /** The providers that a call may name. */
  enabled: SearchProvider[];
  /** The providers that are tried, in order, when a call names none. */
  chain: SearchProvider[];
  /** A provider that timed out is skipped until this time, on the clock of `performance.now`. */
  stalledUntil: Map<SearchProvider, number>;
}

/**
 * The chain follows `--providers`. By default it has the configured providers, then the keyless
 * ones.
 */
export function createProviders(
  http: HttpClient,
  settings: CommonSettings & { providers: string[]; offline: boolean },
): Providers {
  const { providers: chosen, offline, providerUrl } = settings;
  const names = chosen.length > 0 ? new Set(chosen) : PROVIDER_NAMES;
  const enabled = [...names]
    .flatMap((name) => DEFINITIONS.filter((definition) => definition.name === name))
    .map(({ name, create }) => ({ name, ...create(http, settings) }));
  const stalledUntil = new Map<SearchProvider, number>();
  if (chosen.length > 0) return { enabled, chain: enabled, stalledUntil };

  const usable = ["configured", "keyless"].flatMap((wanted) =>
    enabled.filter(({ access }) => access === wanted),
  );
  const redirected = usable.filter(({ name }) =>
    providerUrl.some(({ provider }) => provider === name),
  );
  // Offline, only redirected providers can answer. If there are none, all stay in the chain, so
  // that the error tells the user how to reach one.
  return { enabled, chain: offline && redirected.length > 0 ? redirected : usable, stalledUntil };
}
