import { orToolError, ToolError } from "@org/mcp-shared";
import { firstSuccess, withDeadline } from "@org/mcp-shared/http";
import {
  FILTERS,
  type Filter,
  type ProviderAnswer,
  type SearchProvider,
  type SearchRequest,
} from "./provider/provider.ts";
import { dedupeResults, normalizeResult, type SearchResult } from "./provider/results.ts";
import type { Providers } from "./registry.ts";

const STALL_MS = 60_000;

interface SearchOutcome {
  provider: string;
  results: SearchResult[];
  ignoredFilters: Filter[];
  /** The notes say why earlier providers failed, and hold the answering provider's own remarks. */
  notes: string[];
}

/**
 * Tries the providers in order and returns the first answer. "Nothing found" counts as an answer.
 */
export function search(
  providers: Providers,
  request: SearchRequest & { provider?: string | undefined },
  { signal, milliseconds }: { signal: AbortSignal; milliseconds: number },
): Promise<SearchOutcome> {
  const chain = selectProviders(providers, request.provider);
  const end = performance.now() + milliseconds;
  return firstSuccess(chain, signal, async (provider, earlier) => {
    const isLast = provider === chain.at(-1);
    if (!isLast) checkNotStalled(providers, provider);
    // A provider gets half of the remaining time, so the next one still has time if this one hangs.
    const share = (end - performance.now()) / (isLast ? 1 : 2);
    const deadline = {
      parents: [signal],
      milliseconds: share,
      onTimeout: () => timeoutError(provider, share),
    };
    const answer = await orToolError(
      withDeadline(deadline, (deadlineSignal) => provider.search(request, deadlineSignal)),
      signal,
    );
    if (answer instanceof ToolError) {
      if (answer.code === "timeout") {
        providers.stalledUntil.set(provider, performance.now() + STALL_MS);
      }
      throw answer;
    }
    const { ignored = [], notes = [] } = answer;
    const failures = earlier.map(({ provider, error }) => `${provider} failed: ${error.message}`);
    return {
      provider: provider.name,
      results: await cleanResults(answer, request.limit),
      ignoredFilters: FILTERS.filter(
        (filter) =>
          request[filter] && (!provider.filters.includes(filter) || ignored.includes(filter)),
      ),
      notes: [...failures, ...notes],
    };
  });
}

async function cleanResults(
  { results, markup }: ProviderAnswer,
  limit: number,
): Promise<SearchResult[]> {
  const kept = dedupeResults(results).slice(0, limit);
  if (!markup) return kept.map(normalizeResult);
  const { withoutMarkup } = await import("./markup.ts");
  return kept.map((result) => normalizeResult(withoutMarkup(result, markup)));
}

function selectProviders(
  { enabled, chain }: Providers,
  wanted?: string,
): readonly SearchProvider[] {
  if (!wanted) return chain;
  const provider = enabled.find(({ name }) => name === wanted);
  if (provider) return [provider];
  throw new ToolError("not_configured", `The provider ${wanted} is not enabled.`, {
    hint: `Leave out "provider", or ask the user to add ${wanted} to --providers.`,
  });
}

function checkNotStalled({ stalledUntil }: Providers, provider: SearchProvider): void {
  const seconds = Math.ceil(((stalledUntil.get(provider) ?? 0) - performance.now()) / 1000);
  if (seconds <= 0) return;
  const message = `${provider.name} did not answer an earlier search. It is left alone for another ${seconds} s.`;
  throw new ToolError("timeout", message, { hint: "Try again later, or name it as the provider." });
}

function timeoutError({ name }: SearchProvider, milliseconds: number): ToolError {
  const seconds = (Math.max(milliseconds, 0) / 1000).toFixed(1);
  return new ToolError("timeout", `${name} did not answer within ${seconds} s.`, {
    hint: "Try again later, or ask the user to raise --timeout.",
  });
}
