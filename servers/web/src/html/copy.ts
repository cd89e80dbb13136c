// From parse5's tree to a DOM. Making nodes is much of a page's cost, so only those that matter are made.
import { defaultTreeAdapter, type DefaultTreeAdapterTypes as Tree } from "parse5";
import { BLOCKS } from "./dom.ts";
import { HIDING_STYLE } from "./hidden.ts";

const { isElementNode, isTextNode } = defaultTreeAdapter;

const NEVER_TEXT = new Set(
  "style template svg canvas iframe object embed audio video source noembed noframes select textarea".split(
    " ",
  ),
);
const USED_ATTRIBUTES = new Set(
  `class id role href src alt alttext hidden open type checked start colspan rowspan encoding rel property
   content http-equiv itemprop itemtype aria-controls aria-modal data-src data-lang data-language
   data-role data-testid reversed value`.split(/\s+/),
);

/** A table that is built of other elements says so in their roles. */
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
    } else if (isElementNode(node) && !NEVER_TEXT.has(node.tagName)) {
      const copy = document.createElement(tagOf(node));
      copyInto(copy, node, isInCode || node.tagName === "pre");
      if (copy.localName === "td" && !hasWords(node)) copy.append(labelOf(node) ?? "");
      target.appendChild(copy);
    }
  }
}

function attributeOf({ attrs }: Tree.Element, wanted: string): string | undefined {
  return attrs.find(({ name }) => name === wanted)?.value;
}

function tagOf(element: Tree.Element): string {
  const role =
    element.tagName === "div" || element.tagName === "span" ? attributeOf(element, "role") : "";
  return TAG_OF_ROLE.get(role ?? "") ?? element.tagName;
}

function hasWords(node: Tree.ChildNode): boolean {
  if (isTextNode(node)) return node.value.trim() !== "";
  if (!isElementNode(node) || NEVER_TEXT.has(node.tagName)) return false;
  // A nested cell is not searched again for each cell around it.
  if (node.tagName === "table" || node.tagName === "input" || attributeOf(node, "alt")) return true;
  return node.childNodes.some(hasWords);
}

/** What an icon stands for, as a tick does for "Yes". An empty cell would read as "No". */
function labelOf(node: Tree.ChildNode): string | undefined {
  if (!isElementNode(node) || node.tagName === "button") return undefined;
  const [first] = node.childNodes;
  if (node.tagName === "title" && first && isTextNode(first)) return first.value;
  const own = attributeOf(node, "aria-label") || attributeOf(node, "title");
  return own || node.childNodes.map(labelOf).find(Boolean);
}

function isBetweenBlocks(...neighbours: Array<Tree.ChildNode | undefined>): boolean {
  const names = neighbours.flatMap((node) => node?.nodeName ?? []);
  return names.length > 0 && names.every((name) => BLOCKS.has(name));
}
