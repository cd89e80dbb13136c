// What publishers put into an article's own text. These rules go by wording, so they are not for other pages.
import { BLOCKS, lineOf, prune } from "../html/dom.ts";
import type { Format } from "../pages/converted.ts";
import { measure } from "./measure.ts";

const POINTER =
  /^\W*(related|read (more|also|next)|(see|also) (also|read)|also|more|watch|recommended|sources?|tags?)\b[^:]{0,20}:/i;
const PLEA =
  /\b(subscribe|sign up|newsletter|follow (us|him|her|\S+) on|follow @|click here|all rights reserved|subject to copyright|(be reached|contact \w+|email \w+) at)\b/i;
const AD_LABEL =
  /^\W*(advert(isement)?s?|sponsored|anzeige|publicidade?|publicité|story continues below.*|continue reading.*)\W*$/i;
const BYLINE_OR_DATE = /^by |\b(19|20)\d\d\b|\d:\d\d/i;
const SENTENCE_END = /[.!?。！？…:"”»)]\s*$/;

/** Pointers to other articles, set between the paragraphs. In plain text, a bare link says nothing. */
export function removeAsides(root: Element, format: Format): void {
  const sizeOf = measure(root);
  const limit = sizeOf(root).text * 0.3;
  prune(root, (element) => {
    const { text, linked } = sizeOf(element);
    if (
      !/^(p|div|ul|section|span|small|h\d)$/.test(element.localName) ||
      text === 0 ||
      text > limit
    ) {
      return false;
    }
    if (format === "text" && linked > text * 0.8) {
      return (
        /^(p|div|ul|section)$/.test(element.localName) &&
        !element.querySelector("code") &&
        !element.closest("li, table, blockquote")
      );
    }
    return (
      text < 200 &&
      (AD_LABEL.test(lineOf(element)) || (linked > text * 0.4 && POINTER.test(lineOf(element))))
    );
  });
}

/** Bylines and dates before the first sentence, and pleas and bare headings after the last. */
export function trimEnds(root: Element): void {
  const blocks = leafBlocksOf(root);
  const isLabel = (block: Element): boolean =>
    /^(p|div|header)$/.test(block.localName) &&
    lineOf(block).length < 70 &&
    BYLINE_OR_DATE.test(lineOf(block)) &&
    !SENTENCE_END.test(lineOf(block));
  const isTail = (block: Element): boolean => {
    const text = lineOf(block);
    return (
      /^h\d$/.test(block.localName) ||
      (/^(p|div)$/.test(block.localName) &&
        text.length < 300 &&
        (PLEA.test(text) || isLinkedNote(block)))
    );
  };
  const start = blocks.findIndex((block) => !isLabel(block) && !/^h\d$/.test(block.localName));
  const end = blocks.findLastIndex((block) => !isTail(block)) + 1;
  if (start === -1 || start > 6 || end <= start) return;
  for (const block of [...blocks.slice(0, start).filter(isLabel), ...blocks.slice(end)]) {
    block.remove();
  }
}

/** A last paragraph in italics with a link is about the author or the site. */
function isLinkedNote(block: Element): boolean {
  const italic = [...block.querySelectorAll("em, i")].reduce(
    (sum, part) => sum + lineOf(part).length,
    0,
  );
  return italic > lineOf(block).length * 0.9 && block.querySelector("a") !== null;
}

function leafBlocksOf(element: Element): Element[] {
  const blocks = [...element.children].filter(
    ({ localName }) => BLOCKS.has(localName) && localName !== "br",
  );
  const isLeaf =
    blocks.length === 0 || !/^(div|section|article|main|header)$/.test(element.localName);
  return isLeaf ? [element].filter(lineOf) : blocks.flatMap(leafBlocksOf);
}
