const UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB"];

/**
 * Formats a size for a message.
 *
 * @example
 * formatBytes(3.5 * 1024 * 1024); // "3.5 MiB"
 */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

/**
 * Returns the first `length` UTF-16 code units of the text, or one fewer if the cut would split a
 * character.
 *
 * @example
 * sliceText("a😀", 2); // "a"
 */
export function sliceText(text: string, length: number): string {
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length);
}

/**
 * Puts text on one line of at most `limit` characters, so that untrusted text cannot imitate
 * further lines of a result.
 *
 * @example
 * oneLine("Green\n  tea leaves", 10); // "Green tea…"
 */
export function oneLine(text: string, limit: number = Number.POSITIVE_INFINITY): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > limit ? `${sliceText(line, limit - 1)}…` : line;
}

/**
 * Builds a Markdown table. Pipes and line breaks are escaped, so that no cell can leave its column
 * or row.
 *
 * @example
 * markdownTable(["Name", "Price"], [["Kettle", "30"]]);
 */
export function markdownTable(
  header: readonly string[],
  rows: ReadonlyArray<readonly string[]>,
): string {
  const asCell = (cell: string): string =>
    cell.replace(/(\\*)\|/g, "$1$1\\|").replace(/\r\n?|\n/g, "\\n");
  const line = (cells: readonly string[]): string => `| ${cells.map(asCell).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}
