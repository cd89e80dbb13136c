import { quote, unreadable } from "./column.ts";

/** For a file of one column. No text file holds this character. */
export const NO_SEPARATOR = "\0";

export interface Row<Cell = string> {
  /** The line of the file on which the row ends, counted from 1. */
  line: number;
  cells: Cell[];
}

export interface Table {
  file: string;
  header: Row;
  rows: Row[];
}

/** The table that `header` heads: without the titles above it, or its own repeats below. */
export function tableBelow(file: string, header: Row, rows: readonly Row[]): Table {
  return { file, header, rows: [...rowsBelow(file, header, rows)] };
}

/** The rows of {@link tableBelow}, one by one. */
export function* rowsBelow<Cell>(
  file: string,
  header: Row<Cell>,
  rows: Iterable<Row<Cell>>,
): Generator<Row<Cell>> {
  const headings = header.cells.map(fold);
  // In a single column, a value that equals the heading may well be a value.
  const isRepeat = (cells: Cell[]): boolean =>
    headings.length > 1 && headings.every((heading, index) => heading === fold(cells[index]));
  for (const row of rows) {
    const { line, cells } = row;
    if (line <= header.line) continue;
    if (isRepeat(cells)) continue;
    // A separator inside a value has shifted every later cell into the wrong column.
    const extra = cells.length > headings.length && cells.slice(headings.length).find(fold);
    if (extra) {
      throw unreadable(
        `${file}, line ${line}`,
        `${quote(String(extra))} lies beyond the ${headings.length} columns of the header`,
        "Ask the user to put quotation marks around values that hold the separator.",
      );
    }
    yield row;
  }
}

/** Whether blank rows were left out between two rows. */
export function followsBlank(row: Row<unknown>, previous: Row<unknown>): boolean {
  const step = row.line - previous.line;
  return step > 1 && step > row.cells.join("").split("\n").length;
}

function fold(heading: unknown): string {
  return String(heading ?? "")
    .trim()
    .toLowerCase();
}
