import type { Options } from "csv-parse/sync";
import { messageOf } from "../errors.ts";
import { sliceText } from "../text/format.ts";
import { decodeText } from "../text/index.ts";
import { unreadable } from "./column.ts";

export interface Row {
  /** The line of the file on which the row ends, counted from 1. */
  line: number;
  cells: string[];
}

/** The comma is last and so loses a tie: it also turns up inside numbers and sentences. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 64 * 1024;
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?(?=[\r\n])/i;

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
};

/** The rows that are not blank, from text in any common encoding and with any common separator. */
export async function readDelimited(
  file: string,
  bytes: Buffer,
): Promise<{ separator: string; rows: Row[] }> {
  const { parse } = await import("csv-parse/sync");
  const decoded = decodeText(bytes);
  if (decoded.includes("\0")) {
    throw unreadable(file, "this is not a text file", "Ask the user to save it as CSV in UTF-8.");
  }
  const text = decoded.replace(SEPARATOR_LINE, "");
  const sample = text.slice(0, SAMPLE_LENGTH);
  const separator =
    SEPARATOR_LINE.exec(decoded)?.[1] ??
    likeliestSeparator((delimiter) =>
      parse(sample, { ...LENIENT, delimiter, to: 200, skip_records_with_error: true }),
    );

  const rows: Row[] = [];
  try {
    parse(text, {
      ...LENIENT,
      delimiter: separator,
      on_record: (cells, { lines }): null => {
        if (cells.some((cell) => cell.trim() !== "")) rows.push({ line: lines, cells });
        return null;
      },
    });
  } catch (error) {
    throw unreadable(
      `${file}, after line ${rows.at(-1)?.line ?? 0}`,
      `the quotation marks do not pair up (${sliceText(messageOf(error), 120)})`,
      "Ask the user to correct the quotation marks there.",
    );
  }
  return { separator, rows };
}

/** The separator under which the most rows have one and the same number of cells. */
function likeliestSeparator(split: (separator: string) => string[][]): string {
  let best = { separator: ",", rows: 0 };
  for (const separator of SEPARATORS) {
    const rowsByWidth = new Map<number, number>();
    for (const { length } of split(separator)) {
      const rows = (rowsByWidth.get(length) ?? 0) + 1;
      rowsByWidth.set(length, rows);
      if (length > 1 && rows > best.rows) best = { separator, rows };
    }
  }
  return best.separator;
}
