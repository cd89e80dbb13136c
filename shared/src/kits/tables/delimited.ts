import type { Note } from "./sheet.ts";
import type { Row } from "./table.ts";
import { openText } from "./text-file.ts";

export interface Delimited {
  /** Warnings about the encoding. */
  notes: Note[];
  separator: string;
  /** The rows that are not blank, read anew at each call. */
  rows(): Iterable<Row>;
}

/** Opens text in any common encoding and with any common separator, without holding it all. */
export async function openDelimited(
  file: string,
  bytes: () => Iterable<Buffer>,
): Promise<Delimited> {
  const { separatorOf, splitRows } = await import("./split.ts");
  const { notes, chunks } = await openText(file, bytes);
  const [start = ""] = chunks();
  const separator = separatorOf(start);
  return { notes, separator, rows: () => splitRows(file, chunks(), separator) };
}

/** Like {@link openDelimited}, for a file that is small enough to hold. */
export async function readDelimited(
  file: string,
  bytes: Buffer,
): Promise<{ separator: string; rows: Row[]; notes: Note[] }> {
  const { separator, rows, notes } = await openDelimited(file, () => [bytes]);
  return { separator, rows: [...rows()], notes };
}
