import { Refusal } from "@org/mcp-shared/workers";
import { decodeHTML } from "entities/decode";
import { escapeUTF8 } from "entities/escape";
import { DOMParser } from "linkedom";
import type { Converted } from "../pages/converted.ts";
import { type Conversion, convertFragments } from "./convert.ts";
import { lineOf } from "./dom.ts";
import { checkShape } from "./limits.ts";

const DATES = ["pubDate", "published", "updated", "dc:date"];
const BODIES = ["content:encoded", "content", "description", "summary"];
const CDATA_OR_START_TAG = /<!\[CDATA\[.*?(?:\]\]>|$)|(<[^/!?])/gs;

/** An RSS, RDF or Atom feed, with a section for each entry. */
export function convertFeed({ text, url, format }: Conversion): Converted {
  checkElementCount(text);
  const parser: { parseFromString(xml: string, type: "text/xml"): unknown } = new DOMParser();
  const document = parser.parseFromString(text, "text/xml");
  const root = isDocument(document) ? document.documentElement : undefined;
  if (!root) throw new Refusal("is a damaged feed");
  const channel = childOf(root, ["channel"]) ?? root;
  const title = plainTextOf(childOf(channel, ["title"]));
  const entries = [...new Set([...channel.children, ...root.children])].filter(({ localName }) =>
    /^(item|entry)$/.test(localName),
  );
  const head = `<h1>${escapeUTF8(title)}</h1>${htmlOf(childOf(channel, ["description", "subtitle"]))}`;
  return { ...convertFragments([head, ...entries.map(entryToHtml)], url, format), title };
}

/** The XML parser cannot be stopped at a limit, so its elements are counted beforehand. */
function checkElementCount(xml: string): void {
  const shape = { depth: 0, elements: 0 };
  for (const [, tag] of xml.matchAll(CDATA_OR_START_TAG)) {
    if (tag) shape.elements += 1;
    checkShape(shape);
  }
}

function isDocument(value: unknown): value is Document {
  return typeof value === "object" && value !== null && "documentElement" in value;
}

function entryToHtml(entry: Element): string {
  const title = escapeUTF8(plainTextOf(childOf(entry, ["title"])) || "Untitled");
  const link = [...entry.children].find(
    (child) =>
      child.localName === "link" && (child.getAttribute("rel") ?? "alternate") === "alternate",
  );
  const href = escapeUTF8(link?.getAttribute("href") ?? lineOf(link));
  const date = escapeUTF8(lineOf(childOf(entry, DATES)));
  return `<h2><a href="${href}">${title}</a></h2><p>${date}</p>${htmlOf(childOf(entry, BODIES))}`;
}

/** The first child with text, in the order of `names`. */
function childOf(parent: Element, names: string[]): Element | undefined {
  const children = [...parent.children];
  return names
    .flatMap((name) => children.filter(({ localName }) => localName === name))
    .find(lineOf);
}

/** Atom says what its text is written in. RSS does not, and it is HTML by custom. */
function htmlOf(element: Element | undefined): string {
  if (!element) return "";
  const isAtom = /^(content|summary|subtitle)$/.test(element.localName);
  const type = element.getAttribute("type") ?? (isAtom ? "text" : "html");
  if (element.children.length > 0) return element.innerHTML;
  return /html/.test(type) ? (element.textContent ?? "") : escapeUTF8(element.textContent ?? "");
}

function plainTextOf(element: Element | undefined): string {
  const text = lineOf(element);
  return element?.getAttribute("type") === "html"
    ? decodeHTML(text.replace(/<[^<>]*>/g, ""))
    : text;
}
