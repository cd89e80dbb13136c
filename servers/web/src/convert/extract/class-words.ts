// Reads the words in an element's class and id, which often say what the element is for.
const NAMING_ATTRIBUTES = ["class", "id", "itemprop", "data-role", "data-testid"];
/** These class names describe an element's state, style or topic, and not its purpose. */
const MODIFIER_CLASS = /^(?:has|with|no|is|not|show|hide|tag|category)[-_](?!print)|[:[]/;
const MAX_LENGTH = 1000;

const cache = new WeakMap<Element, string>();

/** Returns the words in an element's class and id, with a space on each side: ` post body `. */
export function classWords(element: Element): string {
  const names = cache.get(element) ?? readNames(element);
  cache.set(element, names);
  return names;
}

function readNames(element: Element): string {
  const values = NAMING_ATTRIBUTES.map((name) =>
    name === "id" && hasTitleId(element) ? "" : (element.getAttribute(name) ?? ""),
  );
  const words = values
    .join(" ")
    .slice(0, MAX_LENGTH)
    .split(/\s+/)
    .filter((name) => !MODIFIER_CLASS.test(name))
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  return ` ${words.toLowerCase().replace(/[^a-z]+/g, " ")} `;
}

/**
 * The id of a heading or a section is made from its title, so the id says nothing about its
 * purpose.
 */
function hasTitleId(element: Element): boolean {
  return (
    /^(section|h\d|dt)$/.test(element.localName) ||
    /^h\d$/.test(element.parentElement?.localName ?? "") ||
    element.getAttribute("class") === "section"
  );
}

/**
 * Builds a pattern that finds any of `words` in the result of {@link classWords}. Each word may be
 * a regular expression, and `_` stands for an optional space.
 */
export function classWordPattern(words: string): RegExp {
  return new RegExp(` (?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ?")}) `);
}
