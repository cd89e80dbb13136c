import type { Unzipped } from "fflate";
// The library's entry for Node is avoided, because its streams hold two more copies of each part.
import readWorkbook from "read-excel-file/universal";
import type { UnnumberedLine } from "../content/line.ts";
import { repack, unzipXmlParts } from "../zip/archive.ts";

/** A spreadsheet shows this many digits. Further digits are rounding errors of binary fractions. */
const SIGNIFICANT_DIGITS = 15;
/**
 * A time of day or a duration is stored as a date soon after the calendar's day zero. A date within
 * this span is read as such a time.
 */
const MAX_DURATION_SECONDS = 365 * 24 * 3600;

/** An empty cell is "", and a date or a time is its ISO text. */
type Cell = string | number | bigint | boolean;

/** Reads the cells of every worksheet. */
export async function readWorksheets(
  bytes: Buffer,
): Promise<Array<{ name: string; rows: Cell[][] }>> {
  const parts = unzipXmlParts(bytes);
  const is1904 = /date1904=["'](1|true)/.test(new TextDecoder().decode(parts["xl/workbook.xml"]));
  const dayZero = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const sheets = await readWorkbook(repack(withErrorsAsText(parts)), { parseNumber });
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    // `splice` frees each row once it is converted, because millions of cells take hundreds of
    // megabytes.
    rows: data.map((cells) => cells.splice(0).map((cell) => toCell(cell, dayZero))),
  }));
}

/** Yields each row that has a value, as its number and then its cells, with tabs between them. */
export async function* readLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  for (const { name: sheet, rows } of await readWorksheets(bytes)) {
    yield { text: `[Sheet ${JSON.stringify(sheet)}]`, sheet, isMark: true };
    for (const [index, cells] of rows.entries()) {
      const text = cells
        .map((cell) => String(cell).replace(/[\t\r\n]+/g, " "))
        .join("\t")
        .trimEnd();
      if (text) yield { text: `${index + 1}\t${text}`, sheet, row: index + 1 };
    }
  }
}

/** Marks error cells such as `#DIV/0!` as text, because the parser would return them as empty. */
function withErrorsAsText(parts: Unzipped): Unzipped {
  const entries = Object.entries(parts).map(([name, { buffer, byteOffset, length }]) => {
    const bytes = Buffer.from(buffer, byteOffset, length);
    if (!name.startsWith("xl/worksheets/") || !bytes.includes(' t="e"')) return [name, bytes];
    const xml = bytes.toString("latin1").replace(/(<(?:\w+:)?c\b[^<>]* t=)"e"/g, '$1"str"');
    return [name, Buffer.from(xml, "latin1")];
  });
  return Object.fromEntries(entries);
}

function parseNumber(stored: string): number | bigint {
  if (/^-?\d{16,}$/.test(stored)) return BigInt(stored);
  return Number(Number(stored).toPrecision(SIGNIFICANT_DIGITS));
}

function toCell(cell: unknown, dayZero: number): Cell {
  if (typeof cell === "number" || typeof cell === "bigint" || typeof cell === "boolean") {
    return cell;
  }
  if (!(cell instanceof Date)) return String(cell ?? "");
  const seconds = Math.round((cell.getTime() - dayZero) / 1000);
  if (Number.isNaN(seconds)) return "#DATE!";
  if (seconds >= 0 && seconds < MAX_DURATION_SECONDS) {
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
  const timestamp = new Date(dayZero + seconds * 1000).toISOString();
  return timestamp.replace(/(T00:00:00)?\.000Z$/, "").replace("T", " ");
}
