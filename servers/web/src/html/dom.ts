export const HEADINGS = "h1, h2, h3, h4, h5, h6";
export const BLOCKS = new Set(
  `address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure
   footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul`.split(
    /\s+/,
  ),
);

export function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

/** A node's text on one line. */
export function lineOf(node: Node | null | undefined): string {
  return (node?.textContent ?? "").replace(/\s+/g, " ").trim();
}

export function removeAll(root: ParentNode, selector: string): void {
  for (const element of root.querySelectorAll(selector)) element.remove();
}

export function unwrap(element: Element): void {
  for (const child of [...element.childNodes]) element.parentNode?.insertBefore(child, element);
  element.remove();
}

/** Visits the elements below `root` from the top, and removes those that `isUnwanted` picks. */
export function prune(root: Element, isUnwanted: (element: Element) => boolean): void {
  for (let child = root.firstElementChild; child; ) {
    const next = child.nextElementSibling;
    if (isUnwanted(child)) child.remove();
    else prune(child, isUnwanted);
    child = next;
  }
}
