import { BLOCKS, lineOf, prune } from "../html/dom.ts";
import { measure } from "./measure.ts";

/** What the main landmark must hold of the page's text to be believed. */
const MIN_MAIN_SHARE = 0.25;
/** A page with less prose than this share of its text is a listing, whose links are its content. */
const MIN_PROSE_SHARE = 0.4;
const MIN_LINKS_IN_MENU = 5;
const MAX_MENU_LABEL = 20;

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
  if (region.localName !== "body" || sizeOf(region).prose < sizeOf(region).text * MIN_PROSE_SHARE)
    return;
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

/** Pages repeat a block for each screen size, and carousels repeat their slides. */
export function removeRepeats(region: Element): void {
  const sizeOf = measure(region);
  const seen = new Map<string, Element>();
  const isRepeat = (element: Element): boolean => {
    const { text } = sizeOf(element);
    if (text < 80 || text > 5000 || !/^(div|section|ul|article)$/.test(element.localName))
      return false;
    const words = lineOf(element);
    const earlier = seen.get(words) ?? element;
    seen.set(words, earlier);
    return !earlier.contains(element) && !element.querySelector("pre");
  };
  prune(region, isRepeat);
}
