import { sliceText } from "@org/mcp-shared/text/format";

/** Control characters except tab and line feed, and characters that reorder text or hide text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/**
 * Escapes the characters that a terminal would obey or hide. JSON stays JSON, with the same value.
 */
export function safeText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNSAFE, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

/** Like {@link safeText}, on one line, and with the text cut to `width` characters. */
export function safeLine(text: string, width: number = Number.POSITIVE_INFINITY): string {
  const line = text.replace(/[\t\n\r ]+/g, " ").trim();
  return safeText(line.length > width ? `${sliceText(line, width - 1)}…` : line);
}

/** Formats a number with its noun, as in "1 error" or "50,000 messages". */
export function pluralize(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
