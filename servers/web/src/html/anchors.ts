import { HEADINGS, lineOf } from "./dom.ts";

/** So many parts named after their own headings show that the page makes its ids that way. */
const MIN_TITLED_PARTS = 3;
const MAX_TITLE = 200;

/** What an id that is made from `title` keeps of it. */
function lettersOf(title: string): string {
  return title
    .slice(0, MAX_TITLE)
    .toLowerCase()
    .replace(/\P{L}+/gu, "");
}

/** An id made from a heading or a term, such as `comments` or `filter`, must not pass for furniture. */
export function removeTitleIds(body: HTMLElement): void {
  const titled = new Map<string, Element[]>();
  const add = (kind: string, element: Element): void => {
    const alike = titled.get(kind) ?? [];
    alike.push(element);
    titled.set(kind, alike);
  };
  for (const element of body.querySelectorAll(`${HEADINGS}, p[id], span[id]`)) {
    const { parentElement: part, localName: name } = element;
    const [title, id] = [lettersOf(lineOf(element)), lettersOf(element.id)];
    if (!title) continue;
    if (name === "p" || name === "span") {
      if (id && (title.startsWith(id) || id.endsWith(title))) add(name, element);
      continue;
    }
    if (id === title) add("heading", element);
    if (part && lettersOf(part.id) === title) add(part.localName, part);
  }
  for (const alike of titled.values()) {
    if (alike.length < MIN_TITLED_PARTS) continue;
    for (const element of alike) element.removeAttribute("id");
  }
}
