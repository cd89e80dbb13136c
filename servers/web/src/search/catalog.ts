import type { HttpClient } from "@org/mcp-shared/http";
import type { ProviderFactory, SearchProvider } from "./provider.ts";
import { duckduckgo } from "./providers/duckduckgo.ts";
import { wikipedia } from "./providers/wikipedia.ts";

/** In the default order of failover. */
export const PROVIDER_NAMES = ["duckduckgo", "wikipedia"] as const;

type ProviderName = (typeof PROVIDER_NAMES)[number];

const FACTORIES: Record<ProviderName, ProviderFactory> = { duckduckgo, wikipedia };

export function createProviders(names: ProviderName[], http: HttpClient): SearchProvider[] {
  return [...new Set(names)].map((name) => FACTORIES[name](http));
}
