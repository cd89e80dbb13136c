import { sliceText } from "@org/mcp-shared/text";
import * as z from "zod";

const MAX_TITLE = 300;
const MAX_SNIPPET = 500;
const TRACKING_PARAMETER = /^(utm_\w+|gclid|fbclid|msclkid)$/;

export const searchResult = z.object({
  title: z.string(),
  url: z.string(),
  snippet: z.string(),
  date: z.string().optional().describe("When the page was published or last changed."),
});

export type SearchResult = z.output<typeof searchResult>;

/** Keeps the first result for each web page, with its text on one line of bounded length. */
export function tidyResults(results: readonly SearchResult[]): SearchResult[] {
  const byPage = new Map<string, SearchResult>();
  for (const { title, url, snippet, date } of results) {
    const parsed = URL.parse(url);
    if (!parsed || !/^https?:$/.test(parsed.protocol)) continue;
    const page = identityOf(parsed);
    if (byPage.has(page)) continue;
    byPage.set(page, {
      title: oneLine(title, MAX_TITLE) || parsed.host,
      url: parsed.href,
      snippet: oneLine(snippet, MAX_SNIPPET),
      ...(date && { date }),
    });
  }
  return [...byPage.values()];
}

/** The same for two addresses that differ only in scheme, `www.`, a last slash or tracking. */
function identityOf({ host, pathname, searchParams }: URL): string {
  const query = [...searchParams].filter(([name]) => !TRACKING_PARAMETER.test(name));
  return JSON.stringify([host.replace(/^www\./, ""), pathname.replace(/\/$/, ""), query]);
}

function oneLine(text: string, limit: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > limit ? `${sliceText(line, limit - 1)}…` : line;
}
