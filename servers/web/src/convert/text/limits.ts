import { LimitError } from "@org/mcp-shared/workers";

/** Browsers limit nesting to the same depth. */
const MAX_DEPTH = 512;
const MAX_ELEMENTS = 200_000;
const MAX_TEXT = 16_000_000;

export function checkTreeLimits({ depth, elements }: { depth: number; elements: number }): void {
  if (depth > MAX_DEPTH) throw new LimitError(`nests elements more than ${MAX_DEPTH} deep`);
  if (elements > MAX_ELEMENTS) throw new LimitError(`has more than ${MAX_ELEMENTS} elements`);
}

/** Indents, absolute links and spanning cells can make a small page grow into a huge text. */
export function checkLength(characters: number): void {
  if (characters > MAX_TEXT) throw new LimitError(`converts to more than ${MAX_TEXT} characters`);
}
