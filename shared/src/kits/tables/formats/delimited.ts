import type { Note } from "../cells/sheet.ts";
import type { Row } from "../cells/table.ts";
import { openText } from "./text-file.ts";

export interface Delimited {
  /** Warnings about the encoding. */
  notes: Note[];
  separator: string;
  /** Yields the rows that are not blank. Each call reads the file again. */
  rows(): Iterable<Row>;
}

/** Opens CSV or similar text, and detects its encoding and separator. The rows are streamed. */
export async function openDelimited(
  file: string,
  bytes: () => Iterable<Buffer>,
): Promise<Delimited> {
  const { detectSeparator, splitRows } = await import("./csv-parser.ts");
  const { notes, chunks } = await openText(file, bytes);
  const [start = ""] = chunks();
  const separator = detectSeparator(start);
  return { notes, separator, rows: () => splitRows(file, chunks(), separator) };
}

/**
 * Reads CSV or similar text that is in memory, and detects its encoding and separator. `file` is
 * the name for messages. `notes` names any encoding other than UTF-8.
 *
 * @example
 * const { rows } = await readDelimited("a.csv", Buffer.from("x;y\n1;2"));
 * rows[1]; // { line: 2, cells: ["1", "2"] }
 */
export async function readDelimited(
  file: string,
  bytes: Buffer,
): Promise<{ separator: string; rows: Row[]; notes: Note[] }> {
  const { separator, rows, notes } = await openDelimited(file, () => [bytes]);
  return { separator, rows: [...rows()], notes };
}
