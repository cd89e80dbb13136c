import { ToolError } from "@org/mcp-shared";
import type { ProviderAnswer, SearchRequest } from "./provider.ts";
import { distinctPages, type SearchResult } from "./results.ts";

const MAX_REQUESTS = 10;

/** One of a provider's own pages. */
export interface Batch {
  results: SearchResult[];
  note?: string | undefined;
  next?: (() => Promise<Batch>) | undefined;
}

/** For a provider whose pages vary in length: reads them in turn up to the page that was asked for. */
export async function collectPage(
  { limit, page }: SearchRequest,
  first: () => Promise<Batch>,
): Promise<ProviderAnswer> {
  const [start, end] = [(page - 1) * limit, page * limit];
  const notes = new Set<string>();
  let results: SearchResult[] = [];
  let read: Batch["next"] = first;
  for (let sent = 0; read && results.length < end; sent += 1) {
    if (sent === MAX_REQUESTS) {
      notes.add(
        `Only the provider's first ${MAX_REQUESTS} pages are read. Narrow the query for more.`,
      );
      break;
    }
    try {
      const batch: Batch = await read();
      if (batch.note) notes.add(batch.note);
      const before = results.length;
      results = distinctPages([...results, ...batch.results]);
      read = results.length > before ? batch.next : undefined;
    } catch (error) {
      if (results.length <= start || !(error instanceof ToolError)) throw error;
      notes.add(`Further results could not be read: ${error.message}`);
      break;
    }
  }
  return { results: results.slice(start, end), notes: [...notes] };
}

/** For a provider with no pages, which is asked for `page * limit` results. */
export function lastPageOf(
  results: SearchResult[],
  { limit, page }: SearchRequest,
): SearchResult[] {
  return distinctPages(results).slice((page - 1) * limit);
}
