import type { Unzipped } from "fflate";
import readWorkbook from "read-excel-file/node";
import { repack } from "./archive.ts";
import type { UnnumberedLine } from "./line.ts";

/** The digits that a spreadsheet shows. Further ones are the noise of binary fractions. */
const SIGNIFICANT_DIGITS = 15;
/** A time of day or a duration is stored as a date soon after the calendar's day zero. */
const MAX_DURATION_SECONDS = 365 * 24 * 3600;

/** Each row that has a value, as its number and then its cells, with tabs between them. */
export async function* xlsxLines(parts: Unzipped): AsyncGenerator<UnnumberedLine> {
  const is1904 = /date1904=["'](1|true)/.test(new TextDecoder().decode(parts["xl/workbook.xml"]));
  const dayZero = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const archive = repack(withErrorsAsText(parts));
  for (const { sheet, data } of await readWorkbook(archive, { parseNumber: spellNumber })) {
    yield { text: `[Sheet ${JSON.stringify(sheet)}]`, sheet, isMark: true };
    for (const [index, cells] of data.entries()) {
      const text = cells
        .map((cell) => spellCell(cell, dayZero))
        .join("\t")
        .trimEnd();
      if (text) yield { text: `${index + 1}\t${text}`, sheet, row: index + 1 };
    }
  }
}

/** The parser would give a cell such as `#DIV/0!` as an empty one. */
function withErrorsAsText(parts: Unzipped): Unzipped {
  const entries = Object.entries(parts).map(([name, { buffer, byteOffset, length }]) => {
    const bytes = Buffer.from(buffer, byteOffset, length);
    if (!name.startsWith("xl/worksheets/") || !bytes.includes(' t="e"')) return [name, bytes];
    const xml = bytes.toString("latin1").replace(/(<(?:\w+:)?c\b[^<>]* t=)"e"/g, '$1"str"');
    return [name, Buffer.from(xml, "latin1")];
  });
  return Object.fromEntries(entries);
}

function spellNumber(stored: string): string {
  return /^-?\d+$/.test(stored)
    ? stored
    : String(Number(Number(stored).toPrecision(SIGNIFICANT_DIGITS)));
}

function spellCell(cell: unknown, dayZero: number): string {
  if (!(cell instanceof Date)) return String(cell ?? "").replace(/[\t\r\n]+/g, " ");
  const seconds = Math.round((cell.getTime() - dayZero) / 1000);
  if (Number.isNaN(seconds)) return "#DATE!";
  if (seconds >= 0 && seconds < MAX_DURATION_SECONDS) {
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
  }
  const stamp = new Date(dayZero + seconds * 1000).toISOString();
  return stamp.replace(/(T00:00:00)?\.000Z$/, "").replace("T", " ");
}
