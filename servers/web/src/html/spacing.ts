import { isElement } from "./dom.ts";

const BOXES = /^(span|a|label|time|small|strong|b|[a-z]+-[a-z-]+)$/;
const WORD_END = /(?:\S[\p{L}\p{N}%)]|\p{L}[.!?:])$/u;
const WORD_START = /^[\p{Lu}\p{N}\p{Sc}]/u;

/** Style sheets set neighbouring elements apart, and without them `Price` and `12` would run together. */
export function separateNeighbours(parent: Element): void {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (child.localName === "pre" || child.localName === "code") continue;
    separateNeighbours(child);
    const next = child.nextSibling;
    if (!next || !isElement(next) || !BOXES.test(child.localName) || !BOXES.test(next.localName)) {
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
