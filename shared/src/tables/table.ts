import { quote, unreadable } from "./column.ts";
import type { Row } from "./delimited.ts";

export interface Table {
  file: string;
  header: Row;
  rows: Row[];
}

/** The table that `header` heads: without the titles above it, or its own repeats below. */
export function tableBelow(file: string, header: Row, rows: readonly Row[]): Table {
  const headings = header.cells.map(fold);
  const isRepeat = ({ cells }: Row): boolean =>
    headings.every((heading, index) => heading === fold(cells[index] ?? ""));
  const body = rows.filter((row) => row.line > header.line && !isRepeat(row));

  for (const { line, cells } of body) {
    // A separator inside a value has shifted every later cell into the wrong column.
    const extra = cells.slice(headings.length).find((cell) => cell.trim() !== "");
    if (extra === undefined) continue;
    throw unreadable(
      `${file}, line ${line}`,
      `${quote(extra)} lies beyond the ${headings.length} columns of the header`,
      "Ask the user to put quotation marks around values that hold the separator.",
    );
  }
  return { file, header, rows: body };
}

/** Joined files carry a byte-order mark before each header, which `trim` removes too. */
function fold(heading: string): string {
  return heading.trim().replaceAll('"', "").toLowerCase();
}
