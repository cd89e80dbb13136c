import { Readability } from "@mozilla/readability";
import { HEADINGS, isElement, unwrap } from "../dom/dom.ts";
import { emptyDocument } from "../dom/parse.ts";
import type { Format } from "../text/content.ts";
import { isAtomicBlock, removeWhere } from "./boilerplate.ts";
import { classWordPattern, classWords } from "./class-words.ts";
import { measureElements } from "./measure.ts";

const ARTICLE_METADATA = classWordPattern(`
  byline authors? author_bio bio dateline date timestamp published updated meta metadata tags categories
  credits? copyright gallery slideshow carousel promo cta read_more more_on see_also disclaimer`);
const ARTICLE_BODY = classWordPattern("(article|entry|post|story)_(body|content|text)");
const CAPTION = classWordPattern("captions?");

/**
 * Extracts an article's text with Mozilla's Readability, from a copy of `body`. The plain text
 * format has no pictures, so there the captions are removed too.
 */
export function runReadability(body: Element, format: Format): Element | undefined {
  const document = emptyDocument();
  // Readability creates "DIV" elements. A browser would lower the case of the name, but linkedom
  // does not.
  const create = document.createElement.bind(document);
  document.createElement = (name: string): HTMLElement => create(name.toLowerCase());
  const copy = document.body.appendChild(document.createElement("div"));
  for (const node of body.childNodes) copy.appendChild(node.cloneNode(true));
  removeWhere(copy, (element, { prose, text }) => {
    if (prose > 0.3 || text > 0.5) return false;
    const names = classWords(element);
    if (ARTICLE_METADATA.test(names)) return true;
    return format === "text"
      ? CAPTION.test(names) || isPicture(element)
      : CAPTION.test(names) && !element.closest("figure") && !element.querySelector("img");
  });
  narrowToBody(copy);
  // Readability would drop a quoted post for its links, a heading with the class `header`, and a
  // cell with the class `share`. These steps hide those signals from it.
  for (const embed of copy.querySelectorAll('div[class*="embed"]')) {
    if (embed.querySelector("blockquote")) unwrap(embed);
  }
  const cells = [...copy.querySelectorAll("table")]
    .filter(isAtomicBlock)
    .flatMap((table) => [...table.querySelectorAll("[class], [id]")]);
  for (const element of [...copy.querySelectorAll(`${HEADINGS}, blockquote`), ...cells]) {
    for (const name of ["class", "id"]) element.removeAttribute(name);
  }
  const options = {
    serializer: (node: Node): Node => node,
    disableJSONLD: true,
    charThreshold: 140,
  };
  const root = new Readability(document, options).parse()?.content;
  return root && isElement(root) ? root : undefined;
}

/**
 * If one element is named as the article's body and holds most of the prose, keeps only that
 * element.
 */
function narrowToBody(root: Element): void {
  const sizeOf = measureElements(root);
  const body = [...root.querySelectorAll("div, section, article")].findLast(
    (element) =>
      sizeOf(element).prose > sizeOf(root).prose * 0.7 && ARTICLE_BODY.test(classWords(element)),
  );
  if (body) root.replaceChildren(body);
}

function isPicture(element: Element): boolean {
  return (
    /^(figure|figcaption)$/.test(element.localName) &&
    !element.querySelector("table, pre, blockquote, ul, ol")
  );
}
