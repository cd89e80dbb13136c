import { BLOCKS, HEADINGS, prune, textLine } from "../dom/dom.ts";
import { measureElements } from "./measure.ts";

/** The main landmark is trusted only if it holds this share of the page's text. */
const MIN_MAIN_SHARE = 0.25;
/** A page with a smaller share of prose is a listing, and its links are its content. */
const MIN_PROSE_SHARE = 0.4;
const MIN_LINKS_IN_MENU = 5;
const MAX_MENU_LABEL = 20;
const MIN_CARD = 80;
const MAX_CARD = 5000;

/** Returns the element that the page marks as its main part, or else the whole body. */
export function findMainRegion(body: Element): Element {
  const sizeOf = measureElements(body);
  const [main] = [...body.querySelectorAll('main, [role="main"]')].sort(
    (a, b) => sizeOf(b).text - sizeOf(a).text,
  );
  return main && sizeOf(main).text > sizeOf(body).text * MIN_MAIN_SHARE ? main : body;
}

/**
 * On a page with no main landmark, removes each block of short links, which is an unmarked menu.
 */
export function removeMenus(region: Element): void {
  const sizeOf = measureElements(region);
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
 * Removes duplicates, since pages repeat a card for each screen size and carousels repeat their
 * slides. A block with no heading, image or link stays, as two items may share a description.
 */
export function removeDuplicateBlocks(region: Element): void {
  const sizeOf = measureElements(region);
  const seen = new Map<string, Element>();
  prune(region, (element) => {
    const { text } = sizeOf(element);
    if (text === 0 || text > MAX_CARD || !/^(div|section|ul|article)$/.test(element.localName)) {
      return false;
    }
    const words = textLine(element);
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
