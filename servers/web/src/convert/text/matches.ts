import { indexTexts, queryTermsOf, rank } from "@org/mcp-shared/ranking";
import { oneLine } from "@org/mcp-shared/text";
import { countCodePoints } from "./code-points.ts";
import type { ConvertedContent } from "./content.ts";
import { withoutLinkTargets } from "./markdown-syntax.ts";
import { type Passage, splitIntoPassages } from "./passages.ts";

/** A passage with a score far below the best usually shares only a common word with the query. */
const MIN_SHARE_OF_BEST = 0.3;
const MAX_SECTION = 100;
/**
 * Matches a name such as `net.retry` or `x86_64-linux`, which ranking splits into separate words.
 */
const COMPOUND_NAME = /[\p{L}\p{N}]+(?:(?:[-_./]|::)[\p{L}\p{N}]+)+/gu;
const MAX_CANDIDATES = 200;

export interface MatchRequest {
  query: string;
  pages: Array<Pick<ConvertedContent, "content" | "headings">>;
  limit: number;
}

export interface Match {
  /** The index of the page in the request. */
  page: number;
  startIndex: number;
  /** The index of the passage within its page. */
  position: number;
  /** The heading above the passage. */
  section: string;
  text: string;
}

/**
 * Returns the matching passages, best first. Large pages are slow to rank, so this runs in a
 * worker.
 */
export function findMatches({ query, pages, limit }: MatchRequest): Match[] {
  const groups = pages.map((source, page) => {
    const passages = withSections(source);
    const texts = passages.map(({ section, text }) => `${section}\n${withoutLinkTargets(text)}`);
    return { ...indexTexts(texts), page, passages, texts, content: source.content };
  });
  // A passage that holds one of the query's exact names gets twice the score.
  const names = query.toLowerCase().match(COMPOUND_NAME) ?? [];
  const hits = rank(groups, queryTermsOf(query), Math.max(limit, MAX_CANDIDATES))
    .map((hit) => {
      const text = hit.group.texts[hit.position]?.toLowerCase() ?? "";
      const hasName = names.some((name) => text.includes(name));
      return { ...hit, score: hit.score * (hasName ? 2 : 1) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
  const threshold = (hits[0]?.score ?? 0) * MIN_SHARE_OF_BEST;
  return hits.flatMap(({ group: { page, passages, content }, position, score }) => {
    const passage = passages[position];
    if (!passage || score < threshold) return [];
    const { offset, section, text } = passage;
    return { page, position, startIndex: countCodePoints(content.slice(0, offset)), section, text };
  });
}

function withSections({
  content,
  headings,
}: MatchRequest["pages"][number]): Array<Passage & { section: string }> {
  let nextHeading = 0;
  let section = "";
  const breaks = new Set(headings.map(({ offset }) => offset));
  return splitIntoPassages(content, breaks).map((passage) => {
    let heading = headings[nextHeading];
    while (heading && heading.offset <= passage.offset) {
      section = oneLine(heading.title, MAX_SECTION);
      nextHeading += 1;
      heading = headings[nextHeading];
    }
    return { ...passage, section };
  });
}
