// Shows a workbook as text: each row as its number and then its cells, with tabs between them.
import { oneLine } from "../../../../util/text/format.ts";
import type { UnnumberedLine } from "../../content/line.ts";
import { roundNumber } from "./number-format.ts";
import { readWorkbook } from "./read.ts";
import {
  type Annotation,
  type CellDetails,
  type CellValue,
  columnLetters,
  type Merge,
  type Worksheet,
} from "./worksheet.ts";

export async function* readLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  for (const worksheet of await readWorkbook(bytes)) yield* showSheet(worksheet);
}

function* showSheet(worksheet: Worksheet): Generator<UnnumberedLine> {
  const { name: sheet, rows, hiddenRows } = worksheet;
  yield { text: `[${describeSheet(worksheet)}]`, sheet, isMark: true };
  if (worksheet.caveat) yield { text: `[${worksheet.caveat}]`, sheet, isMark: true };
  const merges = new Map(
    worksheet.merges.map((merge) => [`${merge.startRow},${merge.startCol}`, merge]),
  );
  for (const [row, cells] of rows.entries()) {
    if (!cells) continue;
    const shown = cells.map((value, column) =>
      showCell(
        value,
        worksheet.detailsAt(row, column),
        merges.size > 0 ? merges.get(`${row},${column}`) : undefined,
      ),
    );
    const text = shown.join("\t").trimEnd();
    const number = `${row + 1}${hiddenRows.has(row) ? " [hidden]" : ""}`;
    if (text) yield { text: `${number}\t${text}`, sheet, row: row + 1 };
  }
  for (const annotation of worksheet.annotations) yield showAnnotation(annotation, sheet);
}

function describeSheet({ name, isHidden, isChart, hiddenColumns, rows }: Worksheet): string {
  const width = rows.reduce((widest, cells) => Math.max(widest, cells?.length ?? 0), 0);
  const columns = [...hiddenColumns].filter((column) => column < width).map(columnLetters);
  return [
    `Sheet ${JSON.stringify(name)}`,
    isHidden && "hidden",
    isChart && "a chart, not shown",
    columns.length > 0 &&
      `hidden ${columns.length === 1 ? "column" : "columns"} ${columns.join(" ")}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function showCell(value: CellValue, details: CellDetails = {}, merge: Merge | undefined): string {
  const { unit, isUnitFirst, isStruck, isUncalculated } = details;
  if (isUncalculated) return "[formula with no saved result]";
  let text = String(value).replace(/[\t\r\n]+/g, " ");
  if (unit === "%" && typeof value === "number") text = `${roundNumber(value * 100)}%`;
  else if (unit && !isUnitFirst) text = `${text} ${unit}`;
  else if (unit) {
    text = text.replace(/^-?/, (sign) => `${sign}${unit}${/\p{L}$/u.test(unit) ? " " : ""}`);
  }
  if (isStruck) text = `~~${text}~~`;
  if (!merge || !text) return text;
  return `${text} [merged ${address(merge.startRow, merge.startCol)}:${address(merge.endRow, merge.endCol)}]`;
}

function showAnnotation({ row, column, text }: Annotation, sheet: string): UnnumberedLine {
  if (row < 0) return { text: `[${oneLine(text)}]`, sheet };
  return { text: `[${address(row, column)}, ${oneLine(text)}]`, sheet, row: row + 1 };
}

function address(row: number, column: number): string {
  return `${columnLetters(column)}${row + 1}`;
}
