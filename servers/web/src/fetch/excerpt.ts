import { countCodePoints } from "../convert/text/code-points.ts";
import type { Match } from "../convert/text/matches.ts";
import type { WebPage } from "./page.ts";
import type { PageWorkers } from "./workers.ts";

const MAX_PASSAGES = 12;
const MATCHES_NOTE =
  "Only the passages that match, best first. To read on from one, leave out query and give its start_index.";
const NO_MATCH_NOTE = "No passage matches the query. Try other words, or leave out query.";

/** Returns `page` with its content replaced by the passages that match `query`. */
export async function excerptPage(
  page: WebPage,
  query: string,
  workers: PageWorkers,
  signal: AbortSignal,
): Promise<WebPage> {
  if (page.length === 0) return page;
  const matches = await workers.findMatches({ query, pages: [page], limit: MAX_PASSAGES }, signal);
  const content = mergeAdjacent(matches)
    .map(
      ({ startIndex, section, text }) =>
        `[start_index ${startIndex}${section && `, in "${section}"`}]\n${text}`,
    )
    .join("\n\n");
  const note = [page.note, content ? MATCHES_NOTE : NO_MATCH_NOTE].filter(Boolean).join(" ");
  return { ...page, content, length: countCodePoints(content), note };
}

/**
 * Merges adjacent passages of one section. The merged passage takes the best rank among its parts.
 */
function mergeAdjacent(ranked: readonly Match[]): Match[] {
  const runs: Array<Match & { rank: number }> = [];
  for (const match of ranked.toSorted((a, b) => a.position - b.position)) {
    const run = runs.at(-1);
    const rank = ranked.indexOf(match);
    if (run?.position === match.position - 1 && run.section === match.section) {
      run.text += `\n\n${match.text}`;
      run.position = match.position;
      run.rank = Math.min(run.rank, rank);
    } else {
      runs.push({ ...match, rank });
    }
  }
  return runs.sort((a, b) => a.rank - b.rank);
}
