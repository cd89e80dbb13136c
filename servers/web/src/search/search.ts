import { ToolError } from "@org/mcp-shared";
import { firstSuccess } from "@org/mcp-shared/http";
import { FILTERS, type Filter, type SearchProvider, type SearchRequest } from "./provider.ts";
import { type SearchResult, tidyResults } from "./results.ts";

interface SearchOutcome {
  provider: string;
  results: SearchResult[];
  ignoredFilters: Filter[];
  /** Why earlier providers were passed over, and what the answering one had to add. */
  notes: string[];
}

/** The answer of the first provider that gives one. "Nothing found" is an answer. */
export function search(
  providers: readonly SearchProvider[],
  request: SearchRequest & { provider?: string | undefined },
  signal: AbortSignal,
): Promise<SearchOutcome> {
  return firstSuccess(choose(providers, request.provider), signal, async (provider, earlier) => {
    const { results, applied, notes = [] } = await provider.search(request, signal);
    const failures = earlier.map(({ provider, error }) => `${provider} failed: ${error.message}`);
    return {
      provider: provider.name,
      results: tidyResults(results).slice(0, request.limit),
      ignoredFilters: FILTERS.filter((filter) => request[filter] && !applied.includes(filter)),
      notes: [...failures, ...notes],
    };
  });
}

function choose(all: readonly SearchProvider[], wanted?: string): readonly SearchProvider[] {
  if (!wanted) return all;
  const provider = all.find(({ name }) => name === wanted);
  if (provider) return [provider];
  throw new ToolError("not_configured", `The provider ${wanted} is not enabled.`, {
    hint: `Leave out "provider", or ask the user to add ${wanted} to --providers.`,
  });
}
