import { oneLine } from "@org/mcp-shared/text";
import * as z from "zod";

const MAX_TITLE = 300;
const MAX_SNIPPET = 500;
const MAX_URL = 2000;
const TRACKING_PARAMETER = /^(utm_\w+|gclid|fbclid|msclkid)$/;

export const searchResult = z.object({
  title: z.string(),
  url: z.string(),
  snippet: z.string(),
  date: z.string().optional().describe("When the page was published or last changed."),
});

export type SearchResult = z.output<typeof searchResult>;

/** Parses a text field of a provider's reply that may be null or absent. */
export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? "");

/**
 * Keeps the first result for each web page, and drops results without a usable http or https URL.
 */
export function dedupeResults(results: readonly SearchResult[]): SearchResult[] {
  const byPage = new Map<string, SearchResult>();
  for (const result of results) {
    const url = URL.parse(result.url);
    if (!url || !/^https?:$/.test(url.protocol) || url.href.length > MAX_URL) continue;
    const page = dedupeKey(url);
    if (!byPage.has(page)) byPage.set(page, { ...result, url: url.href });
  }
  return [...byPage.values()];
}

/** Puts a result's title and snippet on one line of limited length, and its date in ISO form. */
export function normalizeResult({ title, url, snippet, date = "" }: SearchResult): SearchResult {
  const day = toIsoDate(date);
  return {
    title: oneLine(title, MAX_TITLE) || new URL(url).host,
    url,
    snippet: oneLine(snippet, MAX_SNIPPET),
    ...(day && { date: day }),
  };
}

/** Two URLs get the same key if they differ only in scheme, `www.`, a final slash or tracking. */
function dedupeKey({ host, pathname, searchParams }: URL): string {
  const query = [...searchParams].filter(([name]) => !TRACKING_PARAMETER.test(name));
  return JSON.stringify([host.replace(/^www\./, ""), pathname.replace(/\/$/, ""), query]);
}

/** Returns YYYY-MM-DD for an ISO date or an HTTP date. */
function toIsoDate(date: string): string | undefined {
  const iso = date.endsWith(" GMT") ? new Date(date).toJSON() : date;
  return iso?.match(/\d{4}-\d\d-\d\d/)?.[0];
}
