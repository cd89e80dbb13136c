import { decodePieces, detectEncoding } from "../../util/text/pieces.ts";
import type { Row } from "./table.ts";

export interface Delimited {
  encoding: string;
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
  const encoding = await detectEncoding(bytes);
  const [start = ""] = decodePieces(bytes(), encoding);
  const separator = separatorOf(start);
  return {
    encoding,
    separator,
    rows: () => splitRows(file, decodePieces(bytes(), encoding), separator),
  };
}

/** Like {@link openDelimited}, for a file that is small enough to hold. */
export async function readDelimited(
  file: string,
  bytes: Buffer,
): Promise<{ separator: string; rows: Row[] }> {
  const { separator, rows } = await openDelimited(file, () => [bytes]);
  return { separator, rows: [...rows()] };
}
