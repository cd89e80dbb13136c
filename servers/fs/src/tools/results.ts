// The result schemas and the formatting that several tools share.

import { type Page, page } from "@org/mcp-shared";
import * as z from "zod";

export const changeIdResult = z
  .string()
  .optional()
  .describe("For undo. Absent if nothing changed, or if the change cannot be undone.");

/** The official filesystem server's text, and the id of the change. */
export const changeResult = z.object({ content: z.string(), changeId: changeIdResult });

export function renderContent({ content }: { content: string }): string {
  return content;
}

interface LinePageOptions {
  /** The number of lines of the whole listing that come before these lines. */
  offset: number;
  more?: boolean;
  advice?: string;
  footer?: string;
}

/**
 * A page of a listing that continues through `offset`. A cut page ends with a line break, so that
 * the pages can be joined.
 */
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

/**
 * Wraps `text` in a Markdown code block whose fence is longer than any run of backticks in `text`.
 */
export function codeBlock(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}${text.endsWith("\n") ? "" : "\n"}${fence}`;
}
