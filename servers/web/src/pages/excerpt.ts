import type { PageWorkers } from "../workers/pool.ts";
import { countCodePoints } from "./code-points.ts";
import type { WebPage } from "./page.ts";

const MAX_PASSAGES = 12;
const FOUND =
  "Only the passages that match, best first. To read on from one, leave out query and give its start_index.";
const NONE = "No passage matches the query. Try other words, or leave out query.";

/** `page` with only the passages that match `query` for its content. */
export async function excerptOf(
  page: WebPage,
  query: string,
  workers: PageWorkers,
  signal: AbortSignal,
): Promise<WebPage> {
  if (page.length === 0) return page;
  const matches = await workers.findMatches({ query, pages: [page], limit: MAX_PASSAGES }, signal);
  const content = matches
    .map(
      ({ startIndex, section, text }) =>
        `[start_index ${startIndex}${section && `, in "${section}"`}]\n${text}`,
    )
    .join("\n\n");
  const note = [page.note, content ? FOUND : NONE].filter(Boolean).join(" ");
  return { ...page, content, length: countCodePoints(content), note };
}
