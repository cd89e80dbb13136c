import { checkLength } from "../text/limits.ts";
import { HEADINGS, isElement, isInSentence, removeAll, textLine, unwrap } from "./dom.ts";
import { removeHidden, SHELL_LENGTH } from "./hidden.ts";
import { linearizeNotation } from "./notation.ts";

const NON_TEXT_ELEMENTS = "script, title, input, dialog:not([open])";
const COPY_LABEL = /^copy\b/i;
/** If this many ids match their own headings, the page generates its ids from headings. */
const MIN_TITLED_PARTS = 3;
const MAX_TITLE = 200;
/** CSS often displays these inline elements, and custom elements, as separate boxes. */
const BOX_ELEMENT = /^(span|a|label|time|small|strong|b|[a-z]+-[a-z-]+)$/;
const WORD_END = /(?:\S[\p{L}\p{N}%)]|\p{L}[.!?:])$/u;
const WORD_START = /^[\p{Lu}\p{N}\p{Sc}]/u;

/** Reduces a document to what a reader would see, and makes its links absolute. */
export function clean(document: Document, url: string): void {
  const { body } = document;
  const base = URL.parse(document.querySelector("base[href]")?.getAttribute("href") ?? "", url);
  linearizeNotation(body);
  removeAll(body, NON_TEXT_ELEMENTS);
  for (const fallback of body.querySelectorAll("noscript")) {
    if (textLine(fallback).length < SHELL_LENGTH) fallback.remove();
    else unwrap(fallback);
  }
  removeHidden(body);
  simplifyHeadings(body);
  removeTitleIds(body);
  linkFrames(body);
  for (const button of body.querySelectorAll('button, a[role="button"]:not([href])')) {
    // In an FAQ, the questions are often buttons that expand their answers, so those are kept.
    if (/[?？]$/.test(textLine(button)) || isInSentence(button)) unwrap(button);
    else button.remove();
  }
  separateNeighbours(body);
  resolveLinks(body, base?.href ?? url);
}

/** Removes the permalinks and copy buttons in headings, and keeps the text of other controls. */
function simplifyHeadings(body: HTMLElement): void {
  for (const heading of body.querySelectorAll(HEADINGS)) {
    for (const control of heading.querySelectorAll('a[href^="#"], button')) {
      const words = textLine(control);
      const isCopyButton = control.localName === "button" && COPY_LABEL.test(words);
      if (/[\p{L}\p{N}]/u.test(words) && !(isCopyButton && words !== textLine(heading))) {
        unwrap(control);
      } else control.remove();
    }
  }
}

/** A frameset has no text of its own, so each frame becomes a link. */
function linkFrames(body: HTMLElement): void {
  for (const frame of body.querySelectorAll("frame[src]")) {
    const line = body.ownerDocument.createElement("p");
    const link = line.appendChild(body.ownerDocument.createElement("a"));
    link.setAttribute("href", frame.getAttribute("src") ?? "");
    link.textContent = `Frame: ${frame.getAttribute("src")}`;
    frame.replaceWith(line);
  }
}

function resolveLinks(body: HTMLElement, base: string): void {
  let length = 0;
  const resolve = (target: string | null, schemes: RegExp): string | undefined => {
    const url = target ? URL.parse(target, base) : null;
    if (!url || !schemes.test(url.protocol)) return undefined;
    length += url.href.length;
    checkLength(length);
    return url.href;
  };
  for (const link of body.querySelectorAll("a")) {
    const href = resolve(link.getAttribute("href"), /^(https?|mailto|tel|ftp):$/);
    if (href) link.setAttribute("href", href);
    else link.removeAttribute("href");
  }
  for (const image of body.querySelectorAll("img")) {
    const src = resolve(image.getAttribute("data-src") ?? image.getAttribute("src"), /^https?:$/);
    // An image with no alt text is useless in text. An image inside a sentence may be a formula.
    if (src && image.getAttribute("alt")?.trim()) image.setAttribute("src", src);
    else if (isInSentence(image) && image.getAttribute("alt")) {
      image.replaceWith(image.getAttribute("alt") ?? "");
    } else {
      image.remove();
    }
  }
}

/** Reduces a title or an id to its letters, so that the two can be compared. */
function toLetters(title: string): string {
  return title
    .slice(0, MAX_TITLE)
    .toLowerCase()
    .replace(/\P{L}+/gu, "");
}

/**
 * Removes the ids that were generated from a heading or a term. Otherwise a section that is titled
 * "Comments" or "Filter" would be taken for boilerplate.
 */
function removeTitleIds(body: HTMLElement): void {
  const titled = new Map<string, Element[]>();
  const add = (kind: string, element: Element): void => {
    const group = titled.get(kind) ?? [];
    group.push(element);
    titled.set(kind, group);
  };
  for (const element of body.querySelectorAll(`${HEADINGS}, p[id], span[id]`)) {
    const { parentElement: part, localName: name } = element;
    const title = toLetters(textLine(element));
    const id = toLetters(element.id);
    if (!title) continue;
    if (name === "p" || name === "span") {
      if (id && (title.startsWith(id) || id.endsWith(title))) add(name, element);
      continue;
    }
    if (id === title) add("heading", element);
    if (part && toLetters(part.id) === title) add(part.localName, part);
  }
  for (const group of titled.values()) {
    if (group.length < MIN_TITLED_PARTS) continue;
    for (const element of group) element.removeAttribute("id");
  }
}

/**
 * Adds a space where only CSS separates two elements, so that `Price` and `12` do not run together.
 */
function separateNeighbours(parent: Element): void {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (child.localName === "pre" || child.localName === "code") continue;
    separateNeighbours(child);
    const next = child.nextSibling;
    if (
      !next ||
      !isElement(next) ||
      !BOX_ELEMENT.test(child.localName) ||
      !BOX_ELEMENT.test(next.localName)
    ) {
      continue;
    }
    if (
      WORD_END.test((child.textContent ?? "").slice(-2)) &&
      WORD_START.test(next.textContent ?? "")
    ) {
      child.after(parent.ownerDocument.createTextNode(" "));
    }
  }
}
