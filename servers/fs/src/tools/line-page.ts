import { type Page, page } from "@org/mcp-shared";

interface LinePageOptions {
  /** How many lines of the whole come before these. */
  offset: number;
  more?: boolean;
  advice?: string;
  footer?: string;
}

/** A listing that continues through `offset`. A cut page ends with a line break, so pages join up. */
export function linePage(
  lines: string[],
  { offset, footer = "", ...options }: LinePageOptions,
): Page<string> {
  return page(lines, {
    ...options,
    result: (kept, truncated) => kept.join("\n") + footer + (truncated ? "\n" : ""),
    next: (kept) => ({ offset: offset + kept.length }),
  });
}
