import { Readability } from "@mozilla/readability";
import { BLOCKS, HEADINGS, isElement, lineOf, prune, unwrap } from "../html/dom.ts";
import { emptyDocument } from "../html/parse.ts";
import type { Format } from "../pages/converted.ts";
import { removeWhere } from "./furniture.ts";
import { measure } from "./measure.ts";
import { anyWordOf, namesOf } from "./names.ts";

const ABOUT_ARTICLE = anyWordOf(`
  byline authors? author_bio bio dateline date timestamp published updated meta metadata tags categories
  credits? copyright gallery slideshow carousel promo cta read_more more_on see_also disclaimer`);
const ARTICLE_BODY = anyWordOf("(article|entry|post|story)_(body|content|text)");
const CAPTION = anyWordOf("captions?");
const POINTER =
  /^\W*(related|read (more|also|next)|(see|also) (also|read)|also|more|watch|recommended|sources?|tags?)\b[^:]{0,20}:/i;
const PLEA =
  /\b(subscribe|sign up|newsletter|follow (us|him|her|\S+) on|follow @|click here|all rights reserved|subject to copyright|(be reached|contact \w+|email \w+) at)\b/i;
const AD_LABEL =
  /^\W*(advert(isement)?s?|sponsored|anzeige|publicidade?|publicité|story continues below.*|continue reading.*)\W*$/i;
const SENTENCE_END = /[.!?。！？…:"”»)]\s*$/;

/** The running text of an article, from a copy of `body`. Plain text has no pictures, and so no captions. */
export function byReadability(body: Element, format: Format): Element | undefined {
  const document = emptyDocument();
  const copy = document.body.appendChild(document.createElement("div"));
  for (const node of body.childNodes) copy.appendChild(node.cloneNode(true));
  removeWhere(copy, (element, { prose, text }) => {
    if (prose > 0.3 || text > 0.5) return false;
    const names = namesOf(element);
    return (
      ABOUT_ARTICLE.test(names) ||
      (format === "text" && (CAPTION.test(names) || isPicture(element)))
    );
  });
  narrowToBody(copy);
  // Readability would drop a quoted post for its links, and a heading that is called `header`.
  for (const embed of copy.querySelectorAll('div[class*="embed"]')) {
    if (embed.querySelector("blockquote")) unwrap(embed);
  }
  for (const element of copy.querySelectorAll(`${HEADINGS}, blockquote`)) {
    for (const name of ["class", "id"]) element.removeAttribute(name);
  }
  const options = {
    serializer: (node: Node): Node => node,
    disableJSONLD: true,
    charThreshold: 140,
  };
  const root = new Readability(document, options).parse()?.content;
  if (!root || !isElement(root)) return undefined;
  removeAsides(root, format);
  trimEnds(root);
  return root;
}

/** Where one element is named as the article's body and holds most of the prose, the rest can go. */
function narrowToBody(root: Element): void {
  const sizeOf = measure(root);
  const body = [...root.querySelectorAll("div, section, article")].findLast(
    (element) =>
      sizeOf(element).prose > sizeOf(root).prose * 0.7 && ARTICLE_BODY.test(namesOf(element)),
  );
  if (body) root.replaceChildren(body);
}

function isPicture(element: Element): boolean {
  return (
    /^(figure|figcaption)$/.test(element.localName) &&
    !element.querySelector("table, pre, blockquote, ul, ol")
  );
}

/** Pointers to other articles, set between the paragraphs. In plain text, a bare link says nothing. */
function removeAsides(root: Element, format: Format): void {
  const sizeOf = measure(root);
  const limit = sizeOf(root).text * 0.3;
  prune(root, (element) => {
    const { text, linked } = sizeOf(element);
    if (
      !/^(p|div|ul|section|span|small|h\d)$/.test(element.localName) ||
      text === 0 ||
      text > limit
    )
      return false;
    if (format === "text" && linked > text * 0.8)
      return (
        /^(p|div|ul|section)$/.test(element.localName) &&
        !element.querySelector("code") &&
        !element.closest("li, table, blockquote")
      );
    return (
      text < 200 &&
      (AD_LABEL.test(lineOf(element)) || (linked > text * 0.4 && POINTER.test(lineOf(element))))
    );
  });
}

/** Labels before the first sentence, and pleas and bare headings after the last. */
function trimEnds(root: Element): void {
  const blocks = leafBlocksOf(root);
  const isLabel = (block: Element): boolean =>
    /^(p|div|header)$/.test(block.localName) &&
    lineOf(block).length < 70 &&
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
  for (const block of [...blocks.slice(0, start).filter(isLabel), ...blocks.slice(end)])
    block.remove();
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
