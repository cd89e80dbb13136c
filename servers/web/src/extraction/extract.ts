import { HEADINGS, lineOf } from "../html/dom.ts";
import type { ParsedPage } from "../html/parse.ts";
import type { Format } from "../pages/converted.ts";
import { byReadability } from "./article.ts";
import { removeComments, removeFurniture } from "./furniture.ts";
import type { DeclaredKind } from "./kind.ts";
import { measure, type Sizes } from "./measure.ts";
import { removeAsides, trimEnds } from "./promotions.ts";
import { mainRegionOf, removeMenus, removeRepeats } from "./region.ts";
import { byPosts } from "./thread.ts";

/** Readability's time grows much faster than the page, so past these it is not asked. */
const MAX_SCORED_ELEMENTS = 20_000;
const MAX_SCORED_DEPTH = 100;
/** On less text than this there is little to remove, and Readability only guesses. */
const MIN_SCORED_LENGTH = 800;
/** With this many headings in its main landmark, a page is a manual or a brochure. */
const MANY_SECTIONS = 6;
/** The share of a page's prose that an article must hold to be taken for all of its content. */
const MIN_COVERAGE = { article: 0.2, "perhaps-article": 0.6, unknown: 0.75 };

interface Context {
  title: string;
  kind: DeclaredKind;
  format: Format;
}

/**
 * The element that holds a page's own content: the posts of a thread, the running text of an
 * article, or else the main region without its furniture. It uses up the document.
 */
export function extractContent(page: ParsedPage, context: Context): Element {
  const { body } = page.document;
  const { kind, title } = context;
  const thread = kind === "thread" && byPosts(body, headlineOf(body, title));
  if (thread) return thread;

  removeFurniture(body);
  if (kind !== "thread") removeComments(body);
  const region = mainRegionOf(body);
  const isScorable = page.elements <= MAX_SCORED_ELEMENTS && page.depth <= MAX_SCORED_DEPTH;
  const article = isScorable && articleOf(body, region, context);
  if (article) return article;
  removeMenus(region);
  removeRepeats(region);
  return region;
}

function articleOf(
  body: Element,
  region: Element,
  { title, kind, format }: Context,
): Element | undefined {
  if (kind === "thread" || kind === "product") return undefined;
  const sizeOf = measure(region);
  const whole = sizeOf(region);
  const isSectioned = region !== body && count(region, "h2, h3") >= MANY_SECTIONS;
  if (kind !== "article" && (whole.text < MIN_SCORED_LENGTH || isSectioned)) return undefined;

  const article = byReadability(body, format);
  if (!article) return undefined;
  const { prose } = measure(article)(article);
  const coverage = MIN_COVERAGE[isSectioned ? "perhaps-article" : (kind ?? "unknown")];
  if (prose === 0 || prose < whole.prose * coverage) return undefined;
  // Readability looks for prose, and may drop the code and tables that a page is read for.
  const structure = kind === "article" ? "pre" : "pre, th";
  if (count(article, structure) < count(region, structure)) return undefined;
  if (kind !== "article" && losesSections(article, region, sizeOf)) return undefined;

  if (kind === "article") {
    removeAsides(article, format);
    trimEnds(article);
  }

  // Readability also drops or demotes the headline. In plain text, a declared article leaves that to its title.
  const headline = headlineOf(region, title) ?? headlineOf(body, title);
  const text = lineOf(headline);
  [...article.querySelectorAll(HEADINGS)].find((heading) => lineOf(heading) === text)?.remove();
  const isLeftToTitle = headline && kind && format === "text" && isInTitle(headline, title);
  if (headline && !isLeftToTitle) article.prepend(headline);
  return article;
}

/** Whether several headings with prose below them are missing. A teaser's heading is a link. */
function losesSections(article: Element, region: Element, sizeOf: Sizes): boolean {
  const kept = new Set([...article.querySelectorAll(HEADINGS)].map(lineOf));
  const lost = [...region.querySelectorAll("h2, h3")].filter((heading) => {
    const below = heading.nextElementSibling;
    return (
      below && sizeOf(below).prose > 0 && sizeOf(heading).linked === 0 && !kept.has(lineOf(heading))
    );
  });
  return lost.length > 2;
}

/** Some sites put their own name into an `h1` too, so the longest that the title repeats wins. */
function headlineOf(root: Element, title: string): Element | undefined {
  const headings = [...root.querySelectorAll("h1")].filter(lineOf);
  const titled = headings.filter((heading) => isInTitle(heading, title));
  return titled.sort((a, b) => lineOf(b).length - lineOf(a).length)[0] ?? headings[0];
}

function isInTitle(heading: Element, title: string): boolean {
  const words = lineOf(heading).split(" ", 50);
  return words.filter((word) => title.includes(word)).length > words.length / 2;
}

function count(root: Element, selector: string): number {
  return [...root.querySelectorAll(selector)].filter(lineOf).length;
}
