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

/** A node's text on one line. */
export function lineOf(node: Node | null | undefined): string {
  return oneLine(node?.textContent ?? "");
}

/** Whether words stand on both sides of it. */
export function isInSentence({ previousSibling, nextSibling }: Element): boolean {
  const isWords = (node: Node | null): boolean =>
    node?.nodeName === "#text" && /\p{L}/u.test(node.textContent ?? "");
  return isWords(previousSibling) && isWords(nextSibling);
}

export function removeAll(root: ParentNode, selector: string): void {
  for (const element of root.querySelectorAll(selector)) element.remove();
}

export function unwrap(element: Element): void {
  for (const child of [...element.childNodes]) element.parentNode?.insertBefore(child, element);
  element.remove();
}

/**
 * Visits the elements below `root` from the top, and removes those that `isUnwanted` picks. One
 * that `isWhole` picks stays or goes with all in it.
 */
export function prune(
  root: Element,
  isUnwanted: (element: Element) => boolean,
  isWhole?: (element: Element) => boolean,
): void {
  for (let child = root.firstElementChild; child; ) {
    const next = child.nextElementSibling;
    if (isUnwanted(child)) child.remove();
    else if (!isWhole?.(child)) prune(child, isUnwanted, isWhole);
    child = next;
  }
}
