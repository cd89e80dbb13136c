// Copies parse5's tree into a DOM. Creating nodes is much of the cost of a page, so the nodes and
// attributes that no later step uses are skipped.
import { defaultTreeAdapter, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { BLOCKS } from "./dom.ts";
import { HIDING_STYLE } from "./hidden.ts";

const { isElementNode, isTextNode } = defaultTreeAdapter;

const SKIPPED_TAGS = new Set(
  "style template svg canvas iframe object embed audio video source noembed noframes select textarea".split(
    " ",
  ),
);
const USED_ATTRIBUTES = new Set(
  `class id role href src alt alttext hidden open type checked start colspan rowspan encoding rel property
   content http-equiv itemprop itemtype aria-controls aria-modal data-src data-lang data-language
   data-role data-testid reversed value`.split(/\s+/),
);

/** A table that is built from `div` or `span` elements is recognised by its ARIA roles. */
const TAG_OF_ROLE = new Map([
  ["table", "table"],
  ["grid", "table"],
  ["row", "tr"],
  ["columnheader", "th"],
  ["rowheader", "th"],
  ["cell", "td"],
  ["gridcell", "td"],
]);

export function copyInto(
  target: Element,
  source: Tree.Element | Tree.DocumentFragment,
  isInCode = false,
): void {
  const { ownerDocument: document } = target;
  for (const { name, value } of "attrs" in source ? source.attrs : []) {
    if (USED_ATTRIBUTES.has(name) || (name === "style" && HIDING_STYLE.test(value))) {
      target.setAttribute(name, value);
    }
  }
  if (target.localName === "script" && target.getAttribute("type") !== "application/ld+json") {
    return;
  }
  const { childNodes: nodes } = source;
  for (const [index, node] of nodes.entries()) {
    if (isTextNode(node)) {
      const isIndent =
        !isInCode &&
        isBetweenBlocks(nodes[index - 1], nodes[index + 1]) &&
        node.value.trim() === "";
      if (!isIndent) target.appendChild(document.createTextNode(node.value));
    } else if (isElementNode(node) && !SKIPPED_TAGS.has(node.tagName)) {
      const copy = document.createElement(effectiveTagName(node));
      copyInto(copy, node, isInCode || node.tagName === "pre");
      if (copy.localName === "td" && !hasText(node)) copy.append(findIconLabel(node) ?? "");
      target.appendChild(copy);
    }
  }
}

function getAttribute({ attrs }: Tree.Element, wanted: string): string | undefined {
  return attrs.find(({ name }) => name === wanted)?.value;
}

function effectiveTagName(element: Tree.Element): string {
  const role =
    element.tagName === "div" || element.tagName === "span" ? getAttribute(element, "role") : "";
  return TAG_OF_ROLE.get(role ?? "") ?? element.tagName;
}

function hasText(node: Tree.ChildNode): boolean {
  if (isTextNode(node)) return node.value.trim() !== "";
  if (!isElementNode(node) || SKIPPED_TAGS.has(node.tagName)) return false;
  // A nested table counts as text at once, so its cells are not searched again for each outer cell.
  if (node.tagName === "table" || node.tagName === "input" || getAttribute(node, "alt")) {
    return true;
  }
  return node.childNodes.some(hasText);
}

/** Returns the label of an icon, such as "Yes" for a tick. Without it the cell would look empty. */
function findIconLabel(node: Tree.ChildNode): string | undefined {
  if (!isElementNode(node) || node.tagName === "button") return undefined;
  const [first] = node.childNodes;
  if (node.tagName === "title" && first && isTextNode(first)) return first.value;
  const own = getAttribute(node, "aria-label") || getAttribute(node, "title");
  return own || node.childNodes.map(findIconLabel).find(Boolean);
}

function isBetweenBlocks(...neighbours: Array<Tree.ChildNode | undefined>): boolean {
  const names = neighbours.flatMap((node) => node?.nodeName ?? []);
  return names.length > 0 && names.every((name) => BLOCKS.has(name));
}
