import { parseHTML } from "linkedom";
import {
  defaultTreeAdapter,
  parse,
  parseFragment,
  type DefaultTreeAdapterTypes as Tree,
} from "parse5";
import { copyInto } from "./copy.ts";
import { checkLength, checkShape } from "./limits.ts";

export interface ParsedPage {
  document: Document;
  elements: number;
  depth: number;
}

/**
 * parse5 mends the markup as a browser does, adding omitted tags, and stops at the first element
 * past a limit. linkedom, which does neither, supplies the DOM.
 */
export function parsePage(html: string): ParsedPage {
  const { options, shape } = boundedParser();
  const document = emptyDocument();
  const root = parse(html, options).childNodes.find(defaultTreeAdapter.isElementNode);
  for (const part of root?.childNodes.filter(defaultTreeAdapter.isElementNode) ?? []) {
    copyInto(part.tagName === "head" ? document.head : document.body, part);
  }
  return { document, ...shape };
}

export function parseFragments(fragments: readonly string[]): Document {
  const document = emptyDocument();
  const { options } = boundedParser();
  for (const fragment of fragments) {
    copyInto(
      document.body.appendChild(document.createElement("div")),
      parseFragment(fragment, options),
    );
  }
  return document;
}

export function emptyDocument(): Document {
  return parseHTML("<html><head></head><body></body></html>").document;
}

interface BoundedParser {
  options: { treeAdapter: typeof defaultTreeAdapter; scriptingEnabled: boolean };
  shape: { depth: number; elements: number };
}

function boundedParser(): BoundedParser {
  const shape = { depth: 0, elements: 0 };
  let [open, attributeLength] = [0, 0];
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(tagName, namespace, attributes): Tree.Element {
      shape.elements += 1;
      checkShape(shape);
      // An unclosed tag is copied, with its attributes, into every later paragraph.
      for (const { name, value } of attributes) attributeLength += name.length + value.length;
      checkLength(attributeLength);
      // Each fragment starts anew, with a root of this name.
      if (tagName === "html") open = 0;
      return defaultTreeAdapter.createElement(tagName, namespace, attributes);
    },
    onItemPush(): void {
      open += 1;
      shape.depth = Math.max(shape.depth, open);
      checkShape(shape);
    },
    onItemPop(): void {
      open -= 1;
    },
  };
  return { options: { treeAdapter, scriptingEnabled: false }, shape };
}
