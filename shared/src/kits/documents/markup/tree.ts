// A small tree for XML and HTML. Names have no namespace prefix, because each file chooses its own.
import { Parser, type ParserOptions } from "htmlparser2";

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Node[];
}

export type Node = Element | string;

/** Returns the root element, or `undefined` if the XML is empty or ends too early. */
export function parseXml(xml: string): Element | undefined {
  const { document, isComplete } = parse(xml, { xmlMode: true });
  return isComplete ? children(document)[0] : undefined;
}

/** Parses HTML or XHTML, and returns an element that holds all of it. */
export function parseHtml(html: string): Element {
  return parse(html, { recognizeSelfClosing: true, recognizeCDATA: true }).document;
}

function parse(source: string, options: ParserOptions): { document: Element; isComplete: boolean } {
  const document: Element = { name: "", attributes: {}, children: [] };
  const open = [document];
  const parser = new Parser(
    {
      onopentag(name, prefixed): void {
        const element: Element = { name: localName(name), attributes: {}, children: [] };
        for (const [key, value] of Object.entries(prefixed)) {
          const local = localName(key);
          // Where an element has both `id` and `r:id`, the readers need the second.
          if (local !== key || !(local in element.attributes)) element.attributes[local] = value;
        }
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      onclosetag: (): void => void open.pop(),
      ontext: (text): void => void open.at(-1)?.children.push(text),
    },
    options,
  );
  parser.write(source);
  const isComplete = open.length === 1;
  parser.end();
  return { document, isComplete };
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Returns the child elements, or those that are called `name`. */
export function children(parent: Element | undefined, name?: string): Element[] {
  return (parent?.children ?? []).filter(
    (node): node is Element => typeof node !== "string" && (!name || node.name === name),
  );
}

/** Follows a path of names, and takes the first child of that name at each step. */
export function child(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => children(element, name)[0], parent);
}

/** Returns the elements called `name` at any depth, but not those inside another such element. */
export function descendants(parent: Element | undefined, name: string): Element[] {
  return children(parent).flatMap((element) =>
    element.name === name ? [element] : descendants(element, name),
  );
}

export function textOf(node: Node | undefined): string {
  return typeof node === "string" ? node : (node?.children.map(textOf).join("") ?? "");
}

/** Maps elements by the value of one attribute. */
export function indexBy(elements: Element[], attribute: string): Map<string | undefined, Element> {
  const identified = elements.filter(({ attributes }) => attributes[attribute] !== undefined);
  return new Map(identified.map((element) => [element.attributes[attribute], element]));
}

/** Reads an attribute's whole number, or returns `fallback` if it has none. */
export function toInteger(value: string | undefined, fallback: number): number {
  const number = Number.parseInt(value ?? "", 10);
  return Number.isNaN(number) ? fallback : number;
}
