import { ToolError } from "@org/mcp-shared";
import type { ProviderAnswer, SearchRequest } from "./provider.ts";
import { dedupeResults, type SearchResult } from "./results.ts";

const MAX_REQUESTS = 10;

/** One page of results as the provider sends it, whose length we do not control. */
export interface ProviderPage {
  results: SearchResult[];
  note?: string | undefined;
  next?: (() => Promise<ProviderPage>) | undefined;
}

/**
 * For a provider whose pages vary in length: reads them in order until the requested page is full.
 */
export async function collectPage(
  { limit, page }: SearchRequest,
  first: () => Promise<ProviderPage>,
): Promise<ProviderAnswer> {
  const start = (page - 1) * limit;
  const end = page * limit;
  const notes = new Set<string>();
  let results: SearchResult[] = [];
  let read: ProviderPage["next"] = first;
  for (let sent = 0; read && results.length < end; sent += 1) {
    if (sent === MAX_REQUESTS) {
      notes.add(
        `Only the provider's first ${MAX_REQUESTS} pages are read. Narrow the query for more.`,
      );
      break;
    }
    try {
      const batch: ProviderPage = await read();
      if (batch.note) notes.add(batch.note);
      const before = results.length;
      results = dedupeResults([...results, ...batch.results]);
      read = results.length > before ? batch.next : undefined;
    } catch (error) {
      if (results.length <= start || !(error instanceof ToolError)) throw error;
      notes.add(`Further results could not be read: ${error.message}`);
      break;
    }
  }
  return { results: results.slice(start, end), notes: [...notes] };
}

/**
 * For a provider without paging: takes the requested page out of its first `page * limit` results.
 */
export function takeRequestedPage(
  results: SearchResult[],
  { limit, page }: SearchRequest,
): SearchResult[] {
  return dedupeResults(results).slice((page - 1) * limit);
}
