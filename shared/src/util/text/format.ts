const UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB"];

/** A size for a message, such as "3.5 MiB". */
export function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

/** The first `length` UTF-16 units of `text`, less one if that would split a character. */
export function sliceText(text: string, length: number): string {
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length);
}

/** `text` on one line of at most `limit` characters, so that it cannot pass for further lines. */
export function oneLine(text: string, limit: number = Number.POSITIVE_INFINITY): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > limit ? `${sliceText(line, limit - 1)}…` : line;
}

/** A Markdown table in which no cell can break out of its column or row. */
export function markdownTable(
  header: readonly string[],
  rows: ReadonlyArray<readonly string[]>,
): string {
  const asCell = (cell: string): string =>
    cell.replace(/(\\*)\|/g, "$1$1\\|").replace(/\r\n?|\n/g, "\\n");
  const line = (cells: readonly string[]): string => `| ${cells.map(asCell).join(" | ")} |`;
  return [header, header.map(() => "---"), ...rows].map(line).join("\n");
}
