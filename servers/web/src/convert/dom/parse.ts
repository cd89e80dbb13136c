import { parseHTML } from "linkedom";
import {
  defaultTreeAdapter,
  parse,
  parseFragment,
  type DefaultTreeAdapterTypes as Tree,
} from "parse5";
import { checkLength, checkTreeLimits } from "../text/limits.ts";
import { copyInto } from "./copy-tree.ts";

const LONG_TEXT = 200;

export interface ParsedPage {
  document: Document;
  elements: number;
  depth: number;
}

/**
 * Parses with two libraries. parse5 repairs markup as a browser does, and can be stopped at a
 * limit. linkedom can do neither, but it provides the DOM API.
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
  let openElements = 0;
  let attributeLength = 0;
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(tagName, namespace, attributes): Tree.Element {
      shape.elements += 1;
      checkTreeLimits(shape);
      // The parser copies an unclosed tag, with its attributes, into every later paragraph.
      for (const { name, value } of attributes) attributeLength += name.length + value.length;
      checkLength(attributeLength);
      // The parser creates a new `html` root for each fragment, so the depth starts again.
      if (tagName === "html") openElements = 0;
      return defaultTreeAdapter.createElement(tagName, namespace, attributes);
    },
    onItemPush(): void {
      openElements += 1;
      shape.depth = Math.max(shape.depth, openElements);
      checkTreeLimits(shape);
    },
    onItemPop(element): void {
      openElements -= 1;
      for (const child of element.childNodes) {
        // parse5 joins text from many small strings, which take ten times the memory of one copy.
        if (defaultTreeAdapter.isTextNode(child) && child.value.length > LONG_TEXT) {
          child.value = structuredClone(child.value);
        }
      }
    },
  };
  return { options: { treeAdapter, scriptingEnabled: false }, shape };
}
