const NAMING_ATTRIBUTES = ["class", "id", "itemprop", "data-role", "data-testid"];
/** Names that tell of an element's state, looks or subject, and not of what it is. */
const INCIDENTAL = /^(?:has|with|no|is|not|show|hide|tag|category)[-_](?!print)|[:[]/;
const MAX_LENGTH = 1000;

const known = new WeakMap<Element, string>();

/** The words in an element's class and id, each with a space on both sides: ` post body `. */
export function namesOf(element: Element): string {
  const names = known.get(element) ?? readNames(element);
  known.set(element, names);
  return names;
}

function readNames(element: Element): string {
  const written = NAMING_ATTRIBUTES.map((name) =>
    name === "id" && isTitled(element) ? "" : (element.getAttribute(name) ?? ""),
  );
  const words = written
    .join(" ")
    .slice(0, MAX_LENGTH)
    .split(/\s+/)
    .filter((name) => !INCIDENTAL.test(name))
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  return ` ${words.toLowerCase().replace(/[^a-z]+/g, " ")} `;
}

/** The id of a heading or its section is made from the title, which may be any word. */
function isTitled(element: Element): boolean {
  return (
    /^(section|h\d|dt)$/.test(element.localName) ||
    /^h\d$/.test(element.parentElement?.localName ?? "") ||
    element.getAttribute("class") === "section"
  );
}

/** Matches {@link namesOf} if it holds one of the words, which may be patterns. `_` is an optional space. */
export function anyWordOf(words: string): RegExp {
  return new RegExp(` (?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ?")}) `);
}
