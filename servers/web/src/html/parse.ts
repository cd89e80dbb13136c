import { parseHTML } from "linkedom";
import { type DefaultTreeAdapterTypes, defaultTreeAdapter, parse, serialize } from "parse5";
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
  let [open, depth, elements, attributeLength] = [0, 0, 0, 0];
  const treeAdapter: typeof defaultTreeAdapter = {
    ...defaultTreeAdapter,
    createElement(tagName, namespace, attributes): DefaultTreeAdapterTypes.Element {
      elements += 1;
      checkShape(depth, elements);
      // An unclosed tag is copied, with its attributes, into every later paragraph.
      for (const { name, value } of attributes) attributeLength += name.length + value.length;
      checkLength(attributeLength);
      return defaultTreeAdapter.createElement(tagName, namespace, attributes);
    },
    onItemPush(): void {
      open += 1;
      depth = Math.max(depth, open);
    },
    onItemPop(): void {
      open -= 1;
    },
  };
  const options = { treeAdapter, scriptingEnabled: false };
  const { document } = parseHTML(serialize(parse(html, options), options));
  return { document, elements, depth };
}
