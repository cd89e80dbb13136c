// The result schemas and the formatting that several tools share.

import { type Page, page } from "@org/mcp-shared";
import * as z from "zod";
import { quoteName } from "../read/folders/entries.ts";
import { describeEncoding, type EncodingReport } from "../read/text/codec.ts";

const MAX_NAMED_FILES = 20;

export const changeIdResult = z
  .string()
  .optional()
  .describe("For undo. Absent if nothing changed, or if the change cannot be undone.");

/** The official filesystem server's text, and the id of the change. */
export const changeResult = z.object({ content: z.string(), changeId: changeIdResult });

/** The fields of an `EncodingReport`. */
export const encodingFields = {
  assumedEncoding: z.string().optional().describe("The detected encoding, unless it is UTF-8."),
  hasInvalidBytes: z.boolean().optional(),
};

/** Describes the encodings of several files, with one line for each distinct report. */
export function describeEncodings(files: Array<EncodingReport & { path: string }>): string[] {
  const pathsByDescription = new Map<string, string[]>();
  for (const file of files) {
    const description = describeEncoding(file);
    const paths = pathsByDescription.get(description) ?? [];
    paths.push(quoteName(file.path));
    pathsByDescription.set(description, paths);
  }
  return [...pathsByDescription].map(([description, paths]) => {
    const others = paths.length - MAX_NAMED_FILES;
    const named = paths.slice(0, MAX_NAMED_FILES).join(", ");
    return `[${description}] ${named}${others > 0 ? ` and ${others} more` : ""}`;
  });
}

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
