import { oneLine } from "@org/mcp-shared/text";

export const HEADINGS = "h1, h2, h3, h4, h5, h6";
export const BLOCKS = new Set(
  `address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure
   footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table tr ul`.split(
    /\s+/,
  ),
);

export function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

/** Returns a node's text on one line. */
export function textLine(node: Node | null | undefined): string {
  return oneLine(node?.textContent ?? "");
}

/** Whether the element has words directly before and after it. */
export function isInSentence({ previousSibling, nextSibling }: Element): boolean {
  const hasLetters = (node: Node | null): boolean =>
    node?.nodeName === "#text" && /\p{L}/u.test(node.textContent ?? "");
  return hasLetters(previousSibling) && hasLetters(nextSibling);
}

export function removeAll(root: ParentNode, selector: string): void {
  for (const element of root.querySelectorAll(selector)) element.remove();
}

export function unwrap(element: Element): void {
  for (const child of [...element.childNodes]) element.parentNode?.insertBefore(child, element);
  element.remove();
}

/**
 * Walks the tree below `root` from the top, and removes the elements that `isUnwanted` selects.
 * The walk does not enter an element that `isAtomic` selects.
 */
export function prune(
  root: Element,
  isUnwanted: (element: Element) => boolean,
  isAtomic?: (element: Element) => boolean,
): void {
  for (let child = root.firstElementChild; child; ) {
    const next = child.nextElementSibling;
    if (isUnwanted(child)) child.remove();
    else if (!isAtomic?.(child)) prune(child, isUnwanted, isAtomic);
    child = next;
  }
}
