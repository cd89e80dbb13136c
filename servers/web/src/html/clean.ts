import { removeTitleIds } from "./anchors.ts";
import { HEADINGS, isInSentence, lineOf, removeAll, unwrap } from "./dom.ts";
import { removeHidden, SHELL_LENGTH } from "./hidden.ts";
import { checkLength } from "./limits.ts";
import { spellOutNotation } from "./notation.ts";
import { separateNeighbours } from "./spacing.ts";

const NOT_TEXT = "script, title, input, dialog:not([open])";
const COPY_LABEL = /^copy\b/i;

/** Leaves what a reader would see, with links that work outside the page. */
export function clean(document: Document, url: string): void {
  const { body } = document;
  const base = URL.parse(document.querySelector("base[href]")?.getAttribute("href") ?? "", url);
  spellOutNotation(body);
  removeAll(body, NOT_TEXT);
  for (const fallback of body.querySelectorAll("noscript")) {
    if (lineOf(fallback).length < SHELL_LENGTH) fallback.remove();
    else unwrap(fallback);
  }
  removeHidden(body);
  simplifyHeadings(body);
  removeTitleIds(body);
  linkFrames(body);
  for (const button of body.querySelectorAll('button, a[role="button"]:not([href])')) {
    // The questions of an FAQ are often the buttons that unfold their answers.
    if (/[?？]$/.test(lineOf(button)) || isInSentence(button)) unwrap(button);
    else button.remove();
  }
  separateNeighbours(body);
  resolveLinks(body, base?.href ?? url);
}

/** Drops the permalinks and toggles in headings. */
function simplifyHeadings(body: HTMLElement): void {
  for (const heading of body.querySelectorAll(HEADINGS)) {
    for (const control of heading.querySelectorAll('a[href^="#"], button')) {
      const words = lineOf(control);
      const isExtra = control.localName === "button" && COPY_LABEL.test(words);
      if (/[\p{L}\p{N}]/u.test(words) && !(isExtra && words !== lineOf(heading))) unwrap(control);
      else control.remove();
    }
  }
}

/** A page of frames has no text of its own, only the addresses of its parts. */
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
    // An image with no description tells a reader of text nothing. One drawn in place may be a formula.
    if (src && image.getAttribute("alt")?.trim()) image.setAttribute("src", src);
    else if (isInSentence(image) && image.getAttribute("alt")) {
      image.replaceWith(image.getAttribute("alt") ?? "");
    } else {
      image.remove();
    }
  }
}
