import { child, children, type Element, indexBy } from "../../markup/tree.ts";

/** Resolves the properties that paragraphs and runs inherit from named styles. */
export class Styles {
  readonly #byId: Map<string | undefined, Element>;
  readonly #chains = new Map<string | undefined, Element[]>();

  constructor(root: Element | undefined) {
    this.#byId = indexBy(children(root, "style"), "styleId");
  }

  /** Returns a style and those that it is based on, nearest first. */
  chain(id: string | undefined): Element[] {
    const known = this.#chains.get(id);
    if (known) return known;
    const chain: Element[] = [];
    let style = this.#byId.get(id);
    while (style && !chain.includes(style)) {
      chain.push(style);
      style = this.#byId.get(readValue(style, "basedOn"));
    }
    this.#chains.set(id, chain);
    return chain;
  }
}

/** Returns the `val` attribute of the element at a path. WordprocessingML keeps values there. */
export function readValue(element: Element | undefined, ...path: string[]): string | undefined {
  return child(element, ...path)?.attributes.val;
}

/** Returns the property at `path` from the first of `sources` that has it. */
export function findProperty(sources: Element[], ...path: string[]): Element | undefined {
  for (const source of sources) {
    const property = child(source, ...path);
    if (property) return property;
  }
  return undefined;
}

/** A property that is present is on, unless its value turns it off. */
export function isSet(property: Element | undefined): boolean {
  return property !== undefined && !/^(0|false|off)$/.test(property.attributes.val ?? "");
}
