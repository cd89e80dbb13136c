import readWorkbook from "read-excel-file/node";
import type { UnnumberedLine } from "./line.ts";

/** The digits that a spreadsheet shows. Further ones are the noise of binary fractions. */
const SIGNIFICANT_DIGITS = 15;

/** Each row that has a value, as its number and then its cells, with tabs between them. */
export async function* xlsxLines(archive: Buffer): AsyncGenerator<UnnumberedLine> {
  for (const { sheet, data } of await readWorkbook(archive, { parseNumber: spellNumber })) {
    yield { text: `[Sheet ${JSON.stringify(sheet)}]`, sheet, isMark: true };
    for (const [index, cells] of data.entries()) {
      const text = cells.map(spellCell).join("\t").trimEnd();
      if (text) yield { text: `${index + 1}\t${text}`, sheet, row: index + 1 };
    }
  }
}

function spellNumber(stored: string): string {
  return /^-?\d+$/.test(stored)
    ? stored
    : String(Number(Number(stored).toPrecision(SIGNIFICANT_DIGITS)));
}

function spellCell(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "").replace(/[\t\r\n]+/g, " ");
  const toTheSecond = new Date(Math.round(cell.getTime() / 1000) * 1000);
  if (Number.isNaN(toTheSecond.getTime())) return "#DATE!";
  // A time of day is stored as a date on the calendar's day zero.
  const stamp = toTheSecond.toISOString().slice(0, -".000Z".length);
  return stamp.startsWith("1899-12-3")
    ? stamp.slice(-"00:00:00".length)
    : stamp.replace("T00:00:00", "").replace("T", " ");
}
