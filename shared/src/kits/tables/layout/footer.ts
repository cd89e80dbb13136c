// Finds the rows at the end of a table that are not records: footnotes, and a row of totals.
import { isMissing, quote } from "../cells/column.ts";
import { isDate } from "../cells/dates.ts";
import { type DecimalMark, isNumber } from "../cells/numbers.ts";
import { type Field, type Note, warning } from "../cells/sheet.ts";
import type { Row } from "../cells/table.ts";
import { isNearlyEqual, toAmount } from "./summary-rows.ts";

/** Only this many rows at the end of a table can be footnotes and totals. */
export const MAX_FOOTER_ROWS = 10;

const TOTAL =
  /^(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|gesamt(summe)?|insgesamt|totalt|suma|razem|celkem|toplam|合計|合计|总计|합계|итого)\s*:?$/i;
/** Matches a subtotal of a pivot table, such as "North Total". */
const SUBTOTAL = /\S (total|subtotal|ergebnis)$/i;
/** Matches the label of a last row that describes the table, and is no total. */
const STATISTIC =
  /^((average|avg|mean|median|durchschnitt|mittelwert|moyenne|(record|row) count)\s*:?$|(sources?|notes?):)/i;
const FOOTNOTE = /^(#|\*|©|\(?\d+ rows?\b|(sources?|notes?|generated|exported|printed|created)\b)/i;

type Rows = () => Iterable<Row<Field>>;

export function isLabelledTotal(row: Row<Field>): boolean {
  const label = firstFilledCell(row);
  return TOTAL.test(label) || SUBTOTAL.test(label);
}

/**
 * Removes footnotes and a row of totals from the end of `lastRows`, and returns warnings that say so.
 * A row is removed only on strong evidence. In doubt it stays, with a warning.
 */
export function removeFooter(lastRows: Array<Row<Field>>, width: number, allRows: Rows): Note[] {
  const notes: Note[] = [];
  for (let last = lastRows.at(-1); last && width > 1; last = lastRows.at(-1)) {
    const verdict = judgeFootnote(last, lastRows.at(-2), width) ?? judgeTotal(last, allRows);
    if (!verdict) break;
    notes.unshift(warning(verdict.text));
    if (!verdict.isLeftOut) break;
    lastRows.pop();
  }
  return notes;
}

interface Verdict {
  isLeftOut: boolean;
  text: string;
}

function judgeFootnote(
  row: Row<Field>,
  previous: Row<Field> | undefined,
  width: number,
): Verdict | undefined {
  const [first = "", ...rest] = row.cells.map(String);
  if (rest.some((cell) => cell.trim() !== "")) return undefined;
  if (!readsLikeFootnote(first, rest.length === 0 && width > 2)) return undefined;
  // Directly below the rows, a line such as "Created the report" may be a row with empty cells.
  const isLikeRow =
    rest.length > 0 && previous?.line === row.line - 1 && /^[\p{L}][^:]*$/u.test(first);
  return isLikeRow
    ? {
        isLeftOut: false,
        text: `Line ${row.line} is kept as a row, but may be a footnote: ${quote(first)}.`,
      }
    : { isLeftOut: true, text: `Line ${row.line} is left out as a footnote: ${quote(first)}.` };
}

function readsLikeFootnote(text: string, lacksSeparators: boolean): boolean {
  if (text === "```") return true;
  if (isNumber(text) || isDate(text) || !text.includes(" ")) return false;
  return FOOTNOTE.test(text) || (lacksSeparators && text.split(" ").length > 3);
}

/**
 * A company can be called Total too. So a row is left out only if it has that label and no other
 * text, and each of its numbers is the sum of its column.
 */
function judgeTotal(row: Row<Field>, allRows: Rows): Verdict | undefined {
  const label = firstFilledCell(row);
  if (STATISTIC.test(label)) {
    const text = `Line ${row.line} is kept as a row, but may be a summary or a footnote: ${quote(label)}.`;
    return { isLeftOut: false, text };
  }
  const mayBeTotal =
    (row.cells[0] === "" && isNumber(label)) || TOTAL.test(label.split(" ")[0] ?? "");
  if (!mayBeTotal && !TOTAL.test(label)) return undefined;
  const { addsUp, rowsAbove } = compareWithSums(row, allRows);
  const texts = row.cells.filter(
    (cell) => typeof cell === "string" && !isNumber(cell.trim()) && !isMissing(cell.trim()),
  );
  if (TOTAL.test(label) && texts.length === 1 && addsUp.length > 0 && addsUp.every(Boolean)) {
    return { isLeftOut: true, text: `Line ${row.line} is left out, as it totals the rows above.` };
  }
  // A row that is labelled as a total gets its warning from `RowChecker`.
  if (TOTAL.test(label) || rowsAbove < 2 || !addsUp.includes(true)) return undefined;
  const text = `Line ${row.line} equals the sum of the rows above. If it is their total, a sum counts it twice.`;
  return { isLeftOut: false, text };
}

/** Tells for each number in `totals` whether it is the sum of its column. Zeros alone prove nothing. */
function compareWithSums(
  totals: Row<Field>,
  allRows: Rows,
): { addsUp: boolean[]; rowsAbove: number } {
  const marks: DecimalMark[] = [".", ","];
  const columns = totals.cells
    .map((cell, column) =>
      marks.flatMap((mark) => {
        const total = toAmount(cell, mark);
        return total === undefined ? [] : { column, mark, total, sum: 0 };
      }),
    )
    .filter((readings) => readings.length > 0);
  const readings = columns.flat();
  let rowsAbove = 0;
  for (const { line, cells } of allRows()) {
    if (line >= totals.line) break;
    rowsAbove += 1;
    for (const reading of readings) {
      reading.sum += toAmount(cells[reading.column], reading.mark) ?? 0;
    }
  }
  if (readings.every(({ total }) => total === 0)) return { addsUp: [], rowsAbove };
  const addsUp = columns.map((readings) =>
    readings.some(({ total, sum }) => isNearlyEqual(sum, total)),
  );
  return { addsUp, rowsAbove };
}

function firstFilledCell({ cells }: Row<Field>): string {
  return String(cells.find((cell) => cell !== "")).trim();
}
