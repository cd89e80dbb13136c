import type { HttpClient } from "@org/mcp-shared/http";
import type { ProviderFactory, ProviderSettings, SearchProvider } from "./provider.ts";
import { brave } from "./providers/brave.ts";
import { duckduckgo } from "./providers/duckduckgo.ts";
import { exa } from "./providers/exa.ts";
import { searxng } from "./providers/searxng.ts";
import { tavily } from "./providers/tavily.ts";
import { wikipedia } from "./providers/wikipedia.ts";

export const PROVIDER_NAMES = [
  "searxng",
  "brave",
  "tavily",
  "exa",
  "duckduckgo",
  "wikipedia",
] as const;

type ProviderName = (typeof PROVIDER_NAMES)[number];

const FACTORIES: Record<ProviderName, ProviderFactory> = {
  searxng,
  brave,
  tavily,
  exa,
  duckduckgo,
  wikipedia,
};

export interface Providers {
  /** Those that a call may name. */
  enabled: SearchProvider[];
  /** Those that are tried when it names none, in order. */
  chain: SearchProvider[];
  /** Until when each one that hung is passed over, on the clock of `performance.now`. */
  stalledUntil: Map<SearchProvider, number>;
}

/** The user's own order, or else the configured providers and then those that need no key. */
export function createProviders(
  http: HttpClient,
  settings: ProviderSettings & { providers: ProviderName[]; offline: boolean },
): Providers {
  const { providers: chosen, offline, providerUrl } = settings;
  const names = chosen.length > 0 ? new Set(chosen) : PROVIDER_NAMES;
  const enabled = [...names].map((name) => FACTORIES[name](http, settings));
  const stalledUntil = new Map<SearchProvider, number>();
  if (chosen.length > 0) return { enabled, chain: enabled, stalledUntil };

  const usable = ["configured", "keyless"].flatMap((wanted) =>
    enabled.filter(({ access }) => access === wanted),
  );
  const relocated = usable.filter(({ name }) =>
    providerUrl.some(({ provider }) => provider === name),
  );
  // With none to reach, all are kept, so that the error says how to reach one.
  return { enabled, chain: offline && relocated.length > 0 ? relocated : usable, stalledUntil };
}
