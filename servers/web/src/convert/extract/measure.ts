import { BLOCKS, isElement } from "../dom/dom.ts";

/** A run of unlinked text with this many characters counts as a sentence, and not as a label. */
const PROSE_LENGTH = 60;

/** An element's text, counted in characters without white space. */
export interface TextSize {
  text: number;
  linked: number;
  /** This counts code, and unlinked text in runs that are long enough to be sentences. */
  prose: number;
}

export type SizeLookup = (element: Element) => TextSize;

const EMPTY_SIZE: TextSize = { text: 0, linked: 0, prose: 0 };

/**
 * Measures every element below `root` in one pass. Later changes to the DOM do not update the
 * sizes.
 */
export function measureElements(root: Element): SizeLookup {
  const sizes = new Map<Element, TextSize>();
  /** Returns how much unlinked text `element` adds to the text run of the enclosing block. */
  const visit = (element: Element, isInLink: boolean): number => {
    const size = { ...EMPTY_SIZE };
    const isLinked = isInLink || (element.localName === "a" && element.hasAttribute("href"));
    let run = 0;
    for (let node: Node | null = element.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) {
        run += visit(node, isLinked);
        const child = sizes.get(node) ?? EMPTY_SIZE;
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
  return (element) => sizes.get(element) ?? EMPTY_SIZE;
}
