// Converts the HTML inside a book, a message or a notebook.
import {
  BULLET,
  type Content,
  checkbox,
  type Delimiters,
  HIDDEN,
  labelled,
  link,
  paragraph,
  placeholder,
  STRUCK,
  SUBSCRIPT,
  SUPERSCRIPT,
  span,
  table,
} from "../content/content.ts";
import { formatNumeral } from "../content/numerals.ts";
import { convertMathMl } from "./mathml.ts";
import {
  children,
  descendants,
  type Element,
  type Node,
  parseHtml,
  textOf,
  toInteger,
} from "./tree.ts";

const INVISIBLE = /^(title|script|style|template|xml|rp)$/;
const BLOCK =
  /^(p|div|li|dl|dt|dd|tr|td|th|caption|section|article|header|footer|nav|aside|main|figure|figcaption|form|hr|address|details|summary|center|option)$/;
const DELIMITERS = new Map<string, Delimiters>([
  ["sup", SUPERSCRIPT],
  ["sub", SUBSCRIPT],
  ["s", STRUCK],
  ["strike", STRUCK],
  ["del", labelled("Deleted")],
  ["ins", labelled("Inserted")],
  ["blockquote", labelled("Quote")],
  ["q", { open: "“", close: "”" }],
  ["rt", { open: "(", close: ")" }],
]);
const STYLES: Array<[RegExp, Delimiters]> = [
  [/vertical-align:\s*super/i, SUPERSCRIPT],
  [/vertical-align:\s*sub/i, SUBSCRIPT],
  [/text-decoration[^;]*line-through/i, STRUCK],
  [/display:\s*none|visibility:\s*hidden/i, HIDDEN],
];

interface Context {
  listDepth: number;
  isPreformatted: boolean;
}

export function convertHtml(html: string): Content[] {
  return convertChildren(parseHtml(html), { listDepth: 0, isPreformatted: false });
}

function convertChildren(element: Element, context: Context): Content[] {
  return element.children.flatMap((node) => convertNode(node, context));
}

function convertNode(node: Node, context: Context): Content[] {
  if (typeof node === "string") {
    return [context.isPreformatted ? node.replaceAll("\r", "") : node.replace(/[ \t\r\n]+/g, " ")];
  }
  if (INVISIBLE.test(node.name)) return [];
  const { style = "", hidden } = node.attributes;
  const styles = STYLES.filter(([pattern]) => pattern.test(style)).map(([, pair]) => pair);
  const pairs = new Set([DELIMITERS.get(node.name), ...styles, hidden !== undefined && HIDDEN]);
  const content = span(convertElement(node, context), ...pairs);
  return node.name === "blockquote" ? [paragraph(content)] : content;
}

function convertElement(element: Element, context: Context): Content[] {
  const { name, attributes } = element;
  switch (name) {
    case "br":
      return ["\n"];
    case "img":
      return [placeholder("Picture", attributes.alt)];
    case "svg":
      return [placeholder("Picture", descendants(element, "text").map(textOf).join(" "))];
    case "audio":
    case "video":
    case "iframe":
    case "object":
      return [placeholder(`Embedded ${name}`), ...convertChildren(element, context)];
    case "math":
      return [convertMathMl(element)];
    case "input":
      return convertInput(element);
    case "a":
      return /noteref/.test(attributes.type ?? attributes.role ?? "")
        ? [`[^${textOf(element).trim()}]`]
        : link(convertChildren(element, context), attributes.href);
    case "pre": {
      const content = convertChildren(element, { ...context, isPreformatted: true });
      return [paragraph(content, { keepsSpaces: true })];
    }
    case "ul":
    case "ol":
      return convertList(element, context);
    case "table":
      return convertTable(element, context);
  }
  const content = convertChildren(element, context);
  if (/^h[1-6]$/.test(name)) return [paragraph(content, { headingLevel: Number(name[1]) })];
  return BLOCK.test(name) ? [paragraph(content)] : content;
}

function convertInput({ attributes: { type, checked, value } }: Element): Content[] {
  if (type === "checkbox" || type === "radio") return [checkbox(checked !== undefined)];
  return value && type !== "hidden" ? [`[${value}]`] : [];
}

function convertList(list: Element, context: Context): Content[] {
  const { start, type, reversed } = list.attributes;
  const step = reversed === undefined ? 1 : -1;
  const inner = { ...context, listDepth: context.listDepth + 1 };
  let number = toInteger(start, step === 1 ? 1 : children(list, "li").length) - step;
  return list.children.flatMap((node) => {
    if (typeof node === "string" || node.name !== "li") return convertNode(node, inner);
    number = toInteger(node.attributes.value, number + step);
    const label = list.name === "ol" ? `${formatNumeral(number, type)}.` : BULLET;
    return [paragraph(convertNode(node, inner), { label, depth: context.listDepth })];
  });
}

function convertTable(element: Element, context: Context): Content[] {
  const rows = descendants(element, "tr");
  // Mail is often laid out with nested tables, whose cells are not data.
  const isLayout =
    element.attributes.role === "presentation" || descendants(element, "table").length > 0;
  if (isLayout || rows.length === 0) return convertChildren(element, context);
  const cells = rows.map((row) =>
    children(row).map((cell) => ({
      content: convertNode(cell, context),
      columnSpan: toInteger(cell.attributes.colspan, 1),
      rowSpan: toInteger(cell.attributes.rowspan, 1),
    })),
  );
  const captions = children(element, "caption").flatMap((node) => convertNode(node, context));
  return [...captions, table(cells)];
}
