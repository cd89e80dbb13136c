import { orToolError, ToolError } from "@org/mcp-shared";
import { withDeadline } from "@org/mcp-shared/http";
import type { Match } from "../convert/text/matches.ts";
import type { WebPage } from "../fetch/page.ts";
import type { PageReader } from "../fetch/reader.ts";
import type { PageWorkers } from "../fetch/workers.ts";
import type { SearchResult } from "../search/provider/results.ts";
import type { Providers } from "../search/registry.ts";
import { search } from "../search/search.ts";

export const MAX_PAGES = 5;
/** This limit keeps one slow site from delaying the passages of the others. */
const MAX_READING_MS = 10_000;
/** A page gets more passages than this only if the other pages cannot fill the result. */
const PASSAGES_PER_PAGE = 3;
const MAX_CANDIDATES = 100;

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

interface ResearchContext {
  providers: Providers;
  pages: PageReader;
  workers: PageWorkers;
  budgetMs: number;
  signal: AbortSignal;
  progress(done: number, total: number): void;
}

/** Searches, reads the top results in parallel, and ranks their passages together. */
export async function research(
  query: string,
  limit: number,
  context: ResearchContext,
): Promise<Findings> {
  const { providers, workers, budgetMs, signal, progress } = context;
  const end = performance.now() + budgetMs;
  const request = { query, limit: Math.min(limit, MAX_PAGES), page: 1 };
  const { provider, notes, results } = await search(providers, request, {
    signal,
    milliseconds: budgetMs * 0.6,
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
    pages.length > 0
      ? await workers.findMatches({ query, pages, limit: MAX_CANDIDATES }, signal)
      : [];
  const passages = selectPassages(matches, limit).flatMap(({ page, text, startIndex }) => {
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
  { pages, signal }: ResearchContext,
): Promise<WebPage | Findings["unread"][number]> {
  const onTimeout = (): ToolError => new ToolError("timeout", "It took too long to read.");
  const reading = withDeadline({ parents: [signal], milliseconds, onTimeout }, (deadlineSignal) =>
    pages.read(url, { view: "markdown" }, deadlineSignal),
  );
  const page = await orToolError(reading, signal);
  if (page instanceof ToolError) return { url, reason: page.message };
  return page.note ? { url, reason: page.note } : { ...page, title: page.title || title };
}

/**
 * Selects the best `limit` passages, without duplicates and without one page crowding out the
 * others.
 */
function selectPassages(ranked: Match[], limit: number): Match[] {
  const distinct = ranked.filter(
    (match, index) => ranked.findIndex(({ text }) => text === match.text) === index,
  );
  const isSurplus = (match: Match): boolean =>
    distinct.filter(({ page }) => page === match.page).indexOf(match) >= PASSAGES_PER_PAGE;
  const prioritized = [
    ...distinct.filter((match) => !isSurplus(match)),
    ...distinct.filter(isSurplus),
  ];
  const chosen = new Set(prioritized.slice(0, limit));
  return distinct.filter((match) => chosen.has(match));
}
