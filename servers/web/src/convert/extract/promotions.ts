// Removes the promotions that publishers put inside an article. These rules match wording, so
// they are too risky for other kinds of page.
import { BLOCKS, prune, textLine } from "../dom/dom.ts";
import type { Format } from "../text/content.ts";
import { measureElements } from "./measure.ts";

const CROSS_LINK_LABEL =
  /^\W*(related|read (more|also|next)|(see|also) (also|read)|also|more|watch|recommended|sources?|tags?)\b[^:]{0,20}:/i;
const CALL_TO_ACTION =
  /\b(subscribe|sign up|newsletter|follow (us|him|her|\S+) on|follow @|click here|all rights reserved|subject to copyright|(be reached|contact \w+|email \w+) at)\b/i;
const AD_LABEL =
  /^\W*(advert(isement)?s?|sponsored|anzeige|publicidade?|publicité|story continues below.*|continue reading.*)\W*$/i;
const BYLINE_OR_DATE = /^by |\b(19|20)\d\d\b|\d:\d\d/i;
const SENTENCE_END = /[.!?。！？…:"”»)]\s*$/;

/**
 * Removes ad labels and links to other articles between the paragraphs. In plain text, a block of
 * links alone is removed too, because it is useless without its URLs.
 */
export function removePromotions(root: Element, format: Format): void {
  const sizeOf = measureElements(root);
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
      (AD_LABEL.test(textLine(element)) ||
        (linked > text * 0.4 && CROSS_LINK_LABEL.test(textLine(element))))
    );
  });
}

/** Removes bylines and dates at the start, and calls to action and empty headings at the end. */
export function trimEnds(root: Element): void {
  const blocks = findLeafBlocks(root);
  const isBylineOrDate = (block: Element): boolean =>
    /^(p|div|header)$/.test(block.localName) &&
    textLine(block).length < 70 &&
    BYLINE_OR_DATE.test(textLine(block)) &&
    !SENTENCE_END.test(textLine(block));
  const isTrailing = (block: Element): boolean => {
    const text = textLine(block);
    return (
      /^h\d$/.test(block.localName) ||
      (/^(p|div)$/.test(block.localName) &&
        text.length < 300 &&
        (CALL_TO_ACTION.test(text) || isLinkedNote(block)))
    );
  };
  const start = blocks.findIndex(
    (block) => !isBylineOrDate(block) && !/^h\d$/.test(block.localName),
  );
  const end = blocks.findLastIndex((block) => !isTrailing(block)) + 1;
  if (start === -1 || start > 6 || end <= start) return;
  for (const block of [...blocks.slice(0, start).filter(isBylineOrDate), ...blocks.slice(end)]) {
    block.remove();
  }
}

/** A final paragraph in italics that has a link is usually about the author or the site. */
function isLinkedNote(block: Element): boolean {
  const italic = [...block.querySelectorAll("em, i")].reduce(
    (sum, part) => sum + textLine(part).length,
    0,
  );
  return italic > textLine(block).length * 0.9 && block.querySelector("a") !== null;
}

function findLeafBlocks(element: Element): Element[] {
  const blocks = [...element.children].filter(
    ({ localName }) => BLOCKS.has(localName) && localName !== "br",
  );
  const isLeaf =
    blocks.length === 0 || !/^(div|section|article|main|header)$/.test(element.localName);
  return isLeaf ? [element].filter(textLine) : blocks.flatMap(findLeafBlocks);
}
