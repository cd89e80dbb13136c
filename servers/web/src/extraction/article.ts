import { Readability } from "@mozilla/readability";
import { HEADINGS, isElement, unwrap } from "../html/dom.ts";
import { emptyDocument } from "../html/parse.ts";
import type { Format } from "../pages/converted.ts";
import { isIndivisible, removeWhere } from "./furniture.ts";
import { measure } from "./measure.ts";
import { anyWordOf, namesOf } from "./names.ts";

const ABOUT_ARTICLE = anyWordOf(`
  byline authors? author_bio bio dateline date timestamp published updated meta metadata tags categories
  credits? copyright gallery slideshow carousel promo cta read_more more_on see_also disclaimer`);
const ARTICLE_BODY = anyWordOf("(article|entry|post|story)_(body|content|text)");
const CAPTION = anyWordOf("captions?");

/** The running text of an article, from a copy of `body`. Plain text has no pictures, and so no captions. */
export function byReadability(body: Element, format: Format): Element | undefined {
  const document = emptyDocument();
  // Readability asks for a "DIV", which linkedom, unlike a browser, would leave in upper case.
  const create = document.createElement.bind(document);
  document.createElement = (name: string): HTMLElement => create(name.toLowerCase());
  const copy = document.body.appendChild(document.createElement("div"));
  for (const node of body.childNodes) copy.appendChild(node.cloneNode(true));
  removeWhere(copy, (element, { prose, text }) => {
    if (prose > 0.3 || text > 0.5) return false;
    const names = namesOf(element);
    if (ABOUT_ARTICLE.test(names)) return true;
    return format === "text"
      ? CAPTION.test(names) || isPicture(element)
      : CAPTION.test(names) && !element.closest("figure") && !element.querySelector("img");
  });
  narrowToBody(copy);
  // Readability would drop a quoted post for its links, a heading called `header` and a cell called `share`.
  for (const embed of copy.querySelectorAll('div[class*="embed"]')) {
    if (embed.querySelector("blockquote")) unwrap(embed);
  }
  const cells = [...copy.querySelectorAll("table")]
    .filter(isIndivisible)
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
