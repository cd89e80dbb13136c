import { BLOCKS, HEADINGS, lineOf, prune } from "../html/dom.ts";
import { measure } from "./measure.ts";

/** What the main landmark must hold of the page's text to be believed. */
const MIN_MAIN_SHARE = 0.25;
/** A page with less prose than this share of its text is a listing, whose links are its content. */
const MIN_PROSE_SHARE = 0.4;
const MIN_LINKS_IN_MENU = 5;
const MAX_MENU_LABEL = 20;
const MIN_CARD = 80;
const MAX_CARD = 5000;

/** The part that the page marks as its main one, or else all of it. */
export function mainRegionOf(body: Element): Element {
  const sizeOf = measure(body);
  const [main] = [...body.querySelectorAll('main, [role="main"]')].sort(
    (a, b) => sizeOf(b).text - sizeOf(a).text,
  );
  return main && sizeOf(main).text > sizeOf(body).text * MIN_MAIN_SHARE ? main : body;
}

/** Outside a main landmark, a run of short links is a menu that nothing names as one. */
export function removeMenus(region: Element): void {
  const sizeOf = measure(region);
  if (region.localName !== "body" || sizeOf(region).prose < sizeOf(region).text * MIN_PROSE_SHARE) {
    return;
  }
  prune(region, (element) => {
    const { text, linked } = sizeOf(element);
    if (!BLOCKS.has(element.localName) || text === 0 || linked < text * 0.85) return false;
    const links = element.querySelectorAll("a").length;
    return (
      links >= MIN_LINKS_IN_MENU &&
      linked / links <= MAX_MENU_LABEL &&
      !element.querySelector("h1, code")
    );
  });
}

/**
 * Pages repeat a card for each screen size, and carousels their slides. A block with no heading,
 * image or link of its own may be the same description of two things, and stays.
 */
export function removeRepeats(region: Element): void {
  const sizeOf = measure(region);
  const seen = new Map<string, Element>();
  prune(region, (element) => {
    const { text } = sizeOf(element);
    if (text === 0 || text > MAX_CARD || !/^(div|section|ul|article)$/.test(element.localName)) {
      return false;
    }
    const words = lineOf(element);
    const earlier = seen.get(words) ?? element;
    seen.set(words, earlier);
    if (earlier.contains(element) || element.querySelector("pre, code")) return false;
    if (text < MIN_CARD) {
      return (
        earlier.parentElement === element.parentElement && element.querySelector(HEADINGS) !== null
      );
    }
    return element.querySelector(`${HEADINGS}, img, a`) !== null;
  });
}
