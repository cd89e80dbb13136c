import type { Match } from "../markdown/matches.ts";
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
  const content = joinNeighbours(matches)
    .map(
      ({ startIndex, section, text }) =>
        `[start_index ${startIndex}${section && `, in "${section}"`}]\n${text}`,
    )
    .join("\n\n");
  const note = [page.note, content ? FOUND : NONE].filter(Boolean).join(" ");
  return { ...page, content, length: countCodePoints(content), note };
}

/** Passages that follow each other in a section become one, in the place of the best of them. */
function joinNeighbours(ranked: readonly Match[]): Match[] {
  const runs: Array<Match & { rank: number }> = [];
  for (const match of ranked.toSorted((a, b) => a.position - b.position)) {
    const [run, rank] = [runs.at(-1), ranked.indexOf(match)];
    if (run?.position === match.position - 1 && run.section === match.section) {
      run.text += `\n\n${match.text}`;
      run.position = match.position;
      run.rank = Math.min(run.rank, rank);
    } else runs.push({ ...match, rank });
  }
  return runs.sort((a, b) => a.rank - b.rank);
}
