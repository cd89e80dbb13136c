import { indexTexts, queryTermsOf, rank } from "@org/mcp-shared/ranking";
import { oneLine } from "@org/mcp-shared/text";
import { countCodePoints } from "../pages/code-points.ts";
import type { Converted } from "../pages/converted.ts";
import { withoutLinkTargets } from "./links.ts";
import { type Passage, splitIntoPassages } from "./passages.ts";

/** A passage far behind the best shares only a common word with the query. */
const MIN_SHARE_OF_BEST = 0.3;
const MAX_SECTION = 100;
/** A name such as `net.retry` or `x86_64-linux`, which ranking takes for loose words. */
const COMPOUND = /[\p{L}\p{N}]+(?:(?:[-_./]|::)[\p{L}\p{N}]+)+/gu;
const CANDIDATES = 200;

export interface MatchQuestion {
  query: string;
  pages: Array<Pick<Converted, "content" | "headings">>;
  limit: number;
}

export interface Match {
  /** The page's position in the question. */
  page: number;
  startIndex: number;
  /** Its position among the page's passages. */
  position: number;
  /** The heading that it stands under. */
  section: string;
  text: string;
}

/** The passages that match, best first. The pages decide the cost, so it runs in a worker. */
export function findMatches({ query, pages, limit }: MatchQuestion): Match[] {
  const groups = pages.map((source, page) => {
    const passages = withSections(source);
    const texts = passages.map(({ section, text }) => `${section}\n${withoutLinkTargets(text)}`);
    return { ...indexTexts(texts), page, passages, texts, content: source.content };
  });
  const names = query.toLowerCase().match(COMPOUND) ?? [];
  const hits = rank(groups, queryTermsOf(query), Math.max(limit, CANDIDATES))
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
}: MatchQuestion["pages"][number]): Array<Passage & { section: string }> {
  let [passed, section] = [0, ""];
  return splitIntoPassages(content, new Set(headings.map(({ offset }) => offset))).map(
    (passage) => {
      for (
        let next = headings[passed];
        next && next.offset <= passage.offset;
        next = headings[++passed]
      ) {
        section = oneLine(next.title, MAX_SECTION);
      }
      return { ...passage, section };
    },
  );
}
