import { sliceText } from "@org/mcp-shared/text";

/** `text` on one line of at most `limit` characters. */
export function oneLine(text: string, limit: number): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > limit ? `${sliceText(line, limit - 1)}…` : line;
}
