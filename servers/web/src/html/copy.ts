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
   data-role data-testid`.split(/\s+/),
);

export function copyInto(
  target: Element,
  source: Tree.Element | Tree.DocumentFragment,
  isInCode = false,
): void {
  const { ownerDocument: document } = target;
  for (const { name, value } of "attrs" in source ? source.attrs : []) {
    if (USED_ATTRIBUTES.has(name) || (name === "style" && HIDING_STYLE.test(value)))
      target.setAttribute(name, value);
  }
  if (target.localName === "script" && target.getAttribute("type") !== "application/ld+json")
    return;
  const { childNodes: nodes } = source;
  for (const [index, node] of nodes.entries()) {
    if (isTextNode(node)) {
      const isIndent =
        !isInCode &&
        isBetweenBlocks(nodes[index - 1], nodes[index + 1]) &&
        node.value.trim() === "";
      if (!isIndent) target.appendChild(document.createTextNode(node.value));
    } else if (isElementNode(node) && !NEVER_TEXT.has(node.tagName)) {
      const copy = document.createElement(node.tagName);
      copyInto(copy, node, isInCode || node.tagName === "pre");
      target.appendChild(copy);
    }
  }
}

function isBetweenBlocks(...neighbours: Array<Tree.ChildNode | undefined>): boolean {
  const names = neighbours.flatMap((node) => node?.nodeName ?? []);
  return names.length > 0 && names.every((name) => BLOCKS.has(name));
}
