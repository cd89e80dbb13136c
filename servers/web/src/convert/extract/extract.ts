import { HEADINGS, textLine } from "../dom/dom.ts";
import type { ParsedPage } from "../dom/parse.ts";
import type { Format } from "../text/content.ts";
import { removeBoilerplate, removeComments } from "./boilerplate.ts";
import { measureElements, type SizeLookup } from "./measure.ts";
import type { PageType } from "./page-type.ts";
import { removePromotions, trimEnds } from "./promotions.ts";
import { runReadability } from "./readability.ts";
import { findMainRegion, removeDuplicateBlocks, removeMenus } from "./region.ts";
import { extractThread } from "./thread.ts";

/** Readability's time grows much faster than the page, so it is skipped beyond these limits. */
const MAX_SCORED_ELEMENTS = 20_000;
const MAX_SCORED_DEPTH = 100;
/** A page with less text than this has little to remove, and Readability would only guess. */
const MIN_SCORED_LENGTH = 800;
/**
 * A page with this many headings in its main landmark is a manual or a brochure, not an article.
 */
const MANY_SECTIONS = 6;
/** An extracted article is accepted only if it holds this share of the page's prose. */
const MIN_COVERAGE = { article: 0.2, "perhaps-article": 0.6, unknown: 0.75 };

interface PageContext {
  title: string;
  kind: PageType;
  format: Format;
}

/**
 * Returns the element with a page's main content: the posts of a thread, the text of an article, or
 * else the main region without boilerplate. The document is modified in the process.
 */
export function extractContent(page: ParsedPage, context: PageContext): Element {
  const { body } = page.document;
  const { kind, title } = context;
  const thread = kind === "thread" && extractThread(body, findHeadline(body, title));
  if (thread) return thread;

  removeBoilerplate(body);
  if (kind !== "thread") removeComments(body);
  const region = findMainRegion(body);
  const isScorable = page.elements <= MAX_SCORED_ELEMENTS && page.depth <= MAX_SCORED_DEPTH;
  const article = isScorable && extractArticle(body, region, context);
  if (article) return article;
  removeMenus(region);
  removeDuplicateBlocks(region);
  return region;
}

/** Returns the page's article, or nothing if the page is no article or too much would be lost. */
function extractArticle(
  body: Element,
  region: Element,
  { title, kind, format }: PageContext,
): Element | undefined {
  if (kind === "thread" || kind === "product") return undefined;
  const sizeOf = measureElements(region);
  const regionSize = sizeOf(region);
  const isSectioned = region !== body && countNonEmpty(region, "h2, h3") >= MANY_SECTIONS;
  if (kind !== "article" && (regionSize.text < MIN_SCORED_LENGTH || isSectioned)) return undefined;

  const article = runReadability(body, format);
  if (!article) return undefined;
  const { prose } = measureElements(article)(article);
  const coverage = MIN_COVERAGE[isSectioned ? "perhaps-article" : (kind ?? "unknown")];
  if (prose === 0 || prose < regionSize.prose * coverage) return undefined;
  // Readability looks for prose, and may drop the code and tables that the reader came for.
  const structure = kind === "article" ? "pre" : "pre, th";
  if (countNonEmpty(article, structure) < countNonEmpty(region, structure)) return undefined;
  if (kind !== "article" && losesSections(article, region, sizeOf)) return undefined;

  if (kind === "article") {
    removePromotions(article, format);
    trimEnds(article);
  }

  // Readability drops or demotes the headline, so the headline is put back. In plain text it is
  // left out if the page declares an article and its title says the same.
  const headline = findHeadline(region, title) ?? findHeadline(body, title);
  const text = textLine(headline);
  [...article.querySelectorAll(HEADINGS)].find((heading) => textLine(heading) === text)?.remove();
  const isLeftToTitle = headline && kind && format === "text" && isInTitle(headline, title);
  if (headline && !isLeftToTitle) article.prepend(headline);
  return article;
}

/**
 * Whether the article lacks several headings that have prose below them. Linked headings are
 * teasers.
 */
function losesSections(article: Element, region: Element, sizeOf: SizeLookup): boolean {
  const kept = new Set([...article.querySelectorAll(HEADINGS)].map(textLine));
  const lost = [...region.querySelectorAll("h2, h3")].filter((heading) => {
    const next = heading.nextElementSibling;
    return (
      next && sizeOf(next).prose > 0 && sizeOf(heading).linked === 0 && !kept.has(textLine(heading))
    );
  });
  return lost.length > 2;
}

/**
 * Some sites put their own name in an `h1` too, so this prefers the longest `h1` that is in the
 * title.
 */
function findHeadline(root: Element, title: string): Element | undefined {
  const headings = [...root.querySelectorAll("h1")].filter(textLine);
  const inTitle = headings.filter((heading) => isInTitle(heading, title));
  return inTitle.sort((a, b) => textLine(b).length - textLine(a).length)[0] ?? headings[0];
}

function isInTitle(heading: Element, title: string): boolean {
  const words = textLine(heading).split(" ", 50);
  return words.filter((word) => title.includes(word)).length > words.length / 2;
}

function countNonEmpty(root: Element, selector: string): number {
  return [...root.querySelectorAll(selector)].filter(textLine).length;
}
