import { orToolError, ToolError } from "@org/mcp-shared";
import { withDeadline } from "@org/mcp-shared/http";
import type { Match } from "../markdown/matches.ts";
import type { WebPage } from "../pages/page.ts";
import type { PageReader } from "../pages/reader.ts";
import type { Providers } from "../search/catalog.ts";
import type { SearchResult } from "../search/results.ts";
import { search } from "../search/search.ts";
import type { PageWorkers } from "../workers/pool.ts";

export const MAX_PAGES = 5;
/** One slow site must not hold back what the others have said. */
const MAX_READING_MS = 10_000;
/** Passages past these from one page wait until the other pages have had their turn. */
const FAIR_SHARE = 3;
const CANDIDATES = 100;

interface SourcedPassage {
  url: string;
  title: string;
  text: string;
  startIndex?: number;
}

interface Findings {
  provider: string;
  notes: string[];
  unread: Array<{ url: string; reason: string }>;
  passages: SourcedPassage[];
}

interface Call {
  providers: Providers;
  pages: PageReader;
  workers: PageWorkers;
  workMs: number;
  signal: AbortSignal;
  progress(done: number, total: number): void;
}

/** Searches, reads the top results at once, and ranks their passages together. */
export async function research(query: string, limit: number, context: Call): Promise<Findings> {
  const { providers, workers, workMs, signal, progress } = context;
  const end = performance.now() + workMs;
  const request = { query, limit: Math.min(limit, MAX_PAGES), page: 1 };
  const { provider, notes, results } = await search(providers, request, {
    signal,
    milliseconds: workMs * 0.6,
  });

  const milliseconds = Math.min((end - performance.now()) * 0.8, MAX_READING_MS);
  let done = 0;
  const outcomes = await Promise.all(
    results.map((result) =>
      readSource(result, milliseconds, context).finally(() => progress(++done, results.length)),
    ),
  );
  const unread = outcomes.filter((outcome) => "reason" in outcome);
  const pages = outcomes
    .filter((outcome) => "content" in outcome)
    .filter((page, index, all) => all.findIndex(({ url }) => url === page.url) === index);

  const matches =
    pages.length > 0 ? await workers.findMatches({ query, pages, limit: CANDIDATES }, signal) : [];
  const passages = choose(matches, limit).flatMap(({ page, text, startIndex }) => {
    const source = pages[page];
    return source ? { url: source.url, title: source.title, text, startIndex } : [];
  });
  if (passages.length > 0 || results.length === 0) return { provider, notes, unread, passages };
  return {
    provider,
    notes: [...notes, "No page gave a matching passage, so these are the search's own snippets."],
    unread,
    passages: results.map(({ url, title, snippet }) => ({ url, title, text: snippet })),
  };
}

async function readSource(
  { url, title }: SearchResult,
  milliseconds: number,
  { pages, signal }: Call,
): Promise<WebPage | Findings["unread"][number]> {
  const onTimeout = (): ToolError => new ToolError("timeout", "It took too long to read.");
  const reading = withDeadline({ parents: [signal], milliseconds, onTimeout }, (stop) =>
    pages.read(url, { view: "markdown" }, stop),
  );
  const page = await orToolError(reading, signal);
  if (page instanceof ToolError) return { url, reason: page.message };
  return page.note ? { url, reason: page.note } : { ...page, title: page.title || title };
}

/** The best `limit`, with no text twice and no page crowding out the others. */
function choose(ranked: Match[], limit: number): Match[] {
  const distinct = ranked.filter(
    (match, index) => ranked.findIndex(({ text }) => text === match.text) === index,
  );
  const isSurplus = (match: Match): boolean =>
    distinct.filter(({ page }) => page === match.page).indexOf(match) >= FAIR_SHARE;
  const inTurn = [...distinct.filter((match) => !isSurplus(match)), ...distinct.filter(isSurplus)];
  const chosen = new Set(inTurn.slice(0, limit));
  return distinct.filter((match) => chosen.has(match));
}
