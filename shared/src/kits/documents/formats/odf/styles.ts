import { type Delimiters, HIDDEN, STRUCK, SUBSCRIPT, SUPERSCRIPT } from "../../content/content.ts";
import { child, children, type Element, indexBy } from "../../markup/tree.ts";

/** Looks up the styles of an OpenDocument file by their names. */
export class Styles {
  /** The list style that numbers the headings. */
  readonly outline: Element | undefined;
  readonly #styles: Map<string, Element>;
  readonly #lists: Map<string | undefined, Element>;

  /** Where two of `sheets` define the same name, the later one counts. */
  constructor(sheets: Array<Element | undefined>) {
    const all = sheets.flatMap((sheet) => children(sheet));
    const named = (name: string): Element[] => all.filter((style) => style.name === name);
    this.outline = named("outline-style")[0];
    this.#lists = indexBy(named("list-style"), "name");
    this.#styles = new Map(
      named("style").map((style) => [`${style.attributes.family} ${style.attributes.name}`, style]),
    );
  }

  list(name: string | undefined): Element | undefined {
    return this.#lists.get(name);
  }

  /** Returns a style and its ancestors, nearest first. */
  chain(family: string, name: string | undefined): Element[] {
    const chain: Element[] = [];
    let style = this.#styles.get(`${family} ${name}`);
    while (style && !chain.includes(style)) {
      chain.push(style);
      style = this.#styles.get(`${family} ${style.attributes["parent-style-name"]}`);
    }
    return chain;
  }
}

/** Returns the value of a property from the first style that sets it. */
export function findProperty(styles: Element[], group: string, name: string): string | undefined {
  return styles.map((style) => child(style, group)?.attributes[name]).find(Boolean);
}

/** Returns the delimiters for the formatting in `styles` that changes what text means. */
export function findDelimiters(styles: Element[]): Array<Delimiters | false> {
  const property = (name: string): string =>
    findProperty(styles, "text-properties", name) ?? "none";
  // The position is "super", "sub", or a percentage by which the text is raised.
  const position = property("text-position");
  const rise = Number.parseFloat(position);
  return [
    (position.startsWith("super") || rise > 0) && SUPERSCRIPT,
    (position.startsWith("sub") || rise < 0) && SUBSCRIPT,
    property("text-line-through-style") !== "none" && STRUCK,
    findProperty(styles, "text-properties", "display") === "none" && HIDDEN,
  ];
}
