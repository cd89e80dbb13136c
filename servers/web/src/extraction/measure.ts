import { BLOCKS, isElement } from "../html/dom.ts";

/** A run of unlinked text of this many characters is a sentence or more, and no label. */
const PROSE_LENGTH = 60;

/** Characters, without white space. */
export interface Size {
  text: number;
  linked: number;
  /** Unlinked text in runs long enough to be sentences, and code. */
  prose: number;
}

export type Sizes = (element: Element) => Size;

const NOTHING: Size = { text: 0, linked: 0, prose: 0 };

/** Measures every element below `root` in one pass. The sizes do not follow later changes. */
export function measure(root: Element): Sizes {
  const sizes = new Map<Element, Size>();
  /** Returns how much unlinked text `element` adds to the run of the block around it. */
  const visit = (element: Element, isInLink: boolean): number => {
    const size = { ...NOTHING };
    const isLinked = isInLink || (element.localName === "a" && element.hasAttribute("href"));
    let run = 0;
    for (let node: Node | null = element.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) {
        run += visit(node, isLinked);
        const child = sizes.get(node) ?? NOTHING;
        size.text += child.text;
        size.linked += child.linked;
        size.prose += child.prose;
      } else {
        const length = (node.textContent ?? "").replace(/\s+/g, "").length;
        size.text += length;
        if (isLinked) size.linked += length;
        else run += length;
      }
    }
    const endsRun = element === root || BLOCKS.has(element.localName) || element.localName === "td";
    if (endsRun && (run >= PROSE_LENGTH || element.localName === "pre")) size.prose += run;
    sizes.set(element, size);
    return endsRun ? 0 : run;
  };
  visit(root, false);
  return (element) => sizes.get(element) ?? NOTHING;
}
