import { Readability } from "@mozilla/readability";
import { HEADINGS, isElement, lineOf, removeAll } from "./dom.ts";
import type { ParsedPage } from "./parse.ts";

const AROUND_CONTENT = `nav, [role="navigation"], [role="banner"], [role="contentinfo"],
  [role="complementary"], [role="search"]`;
const CONTENT = 'main, [role="main"]';
/** Readability's time grows much faster than the page, so past these the landmarks decide alone. */
const MAX_SCORED_ELEMENTS = 20_000;
const MAX_SCORED_DEPTH = 100;
/** On less text than this there is little to remove, and Readability only guesses. */
const MIN_SCORED_LENGTH = 1000;

/** The element that holds a page's own content. It uses up the document. */
export function extractContent({ document, elements, depth }: ParsedPage): Element {
  const landmark = byLandmarks(document);
  const isScorable =
    elements <= MAX_SCORED_ELEMENTS &&
    depth <= MAX_SCORED_DEPTH &&
    lineOf(landmark).length >= MIN_SCORED_LENGTH;
  const article = isScorable && byReadability(document);
  if (!article || losesStructure(article, landmark)) return landmark;
  restoreHeadline(article, landmark);
  return article;
}

/** A copy of what the page itself marks as its main part. */
function byLandmarks(document: Document): Element {
  const main = [...document.querySelectorAll(CONTENT)].find(lineOf) ?? document.body;
  const copy = main.cloneNode(true);
  if (!isElement(copy)) return main;
  removeAll(copy, AROUND_CONTENT);
  if (main === document.body) {
    for (const part of copy.querySelectorAll("header, footer, aside")) {
      if (!part.closest("article, section") && !part.querySelector("h1")) part.remove();
    }
  }
  return lineOf(copy) ? copy : main;
}

function byReadability(document: Document): Element | undefined {
  const root = new Readability(document, { serializer: (node): Node => node }).parse()?.content;
  return root && isElement(root) ? root : undefined;
}

/** Readability looks for prose, and may drop the code and tables that a reference page is read for. */
function losesStructure(article: Element, landmark: Element): boolean {
  const count = (root: Element): number => root.querySelectorAll("pre, th").length;
  return count(article) < count(landmark);
}

/** Readability removes a page's headline, or demotes it. */
function restoreHeadline(article: Element, landmark: Element): void {
  const headline = landmark.querySelector("h1");
  if (!headline) return;
  const text = lineOf(headline);
  [...article.querySelectorAll(HEADINGS)].find((heading) => lineOf(heading) === text)?.remove();
  article.prepend(headline);
}
