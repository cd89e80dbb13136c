import { orToolError, ToolError } from "@org/mcp-shared";
import type { Listing } from "../company/records.ts";
import { noProvider, passedOver } from "./chain.ts";
import type { Provider } from "./provider.ts";
import { foldSymbol } from "./symbols.ts";

export interface Matches {
  results: Listing[];
  notes: string[];
}

/** The user's own matches and those of the first other provider that has any, an exact ticker first. */
export async function searchProviders(
  providers: readonly Provider[],
  query: string,
  signal: AbortSignal,
): Promise<Matches> {
  if (!providers.some(({ search }) => search)) {
    throw noProvider("yahoo, edgar, --csv-dir or ALPHA_VANTAGE_API_KEY");
  }
  const found = new Map<string, Listing>();
  const failures: Array<{ provider: string; error: ToolError }> = [];
  let hasAnswer = false;
  for (const provider of providers) {
    const listings = provider.search && (await orToolError(provider.search(query, signal), signal));
    if (listings instanceof ToolError) failures.push({ provider: provider.name, error: listings });
    if (!Array.isArray(listings)) continue;
    hasAnswer = true;
    for (const listing of listings) {
      const sources = new Set([
        found.get(listing.symbol)?.source ?? listing.source,
        listing.source,
      ]);
      found.set(listing.symbol, { ...listing, source: [...sources].join(", ") });
    }
    if (listings.length > 0 && !provider.isLocal) break;
  }
  // "No match" cannot be claimed while a provider that might know is down.
  const telling = failures.filter(({ error }) => !hasAnswer || error.retryable);
  const lead = telling.find(({ error }) => error.retryable) ?? telling[0];
  if (found.size === 0 && lead) throw lead.error;
  const isExact = ({ symbol }: Listing): number => Number(symbol === foldSymbol(query));
  const results = [...found.values()].sort((a, b) => isExact(b) - isExact(a));
  return { results, notes: passedOver(telling) };
}
