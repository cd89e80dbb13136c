import { quote } from "../cells/column.ts";
import { isDate } from "../cells/dates.ts";
import { type DecimalMark, isNumber, parseNumber, splitUnit } from "../cells/numbers.ts";
import type { Field, Note } from "../cells/sheet.ts";
import type { Row } from "../cells/table.ts";

/** Only this many rows at the end of a table can be footnotes and totals. */
export const MAX_FOOTER_ROWS = 10;

const TOTAL = /^(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|gesamt|合計|合计|итого)\s*:?$/i;
/** Matches a subtotal of a pivot table, such as "North Total". */
const SUBTOTAL = /\S (total|subtotal|ergebnis)$/i;
const FOOTNOTE = /^(#|\*|©|\(?\d+ rows?\b|(sources?|notes?|generated|exported|printed|created)\b)/i;

export function isLabelledTotal(row: Row<Field>): boolean {
  const label = firstFilledCell(row);
  return TOTAL.test(label) || SUBTOTAL.test(label);
}

function firstFilledCell({ cells }: Row<Field>): string {
  return String(cells.find((cell) => cell !== "")).trim();
}

/** Whether a row starts with a label such as "Total revenue", or has numbers and no label. */
function mayBeTotal(row: Row<Field>): boolean {
  const label = firstFilledCell(row);
  return (row.cells[0] === "" && isNumber(label)) || TOTAL.test(label.split(" ")[0] ?? "");
}

/**
 * Removes footnotes and a row of totals from the end of `lastRows`, and returns notes that say so.
 * A row counts as totals only if it equals the sum of the rows above, because a company can be
 * called Total too.
 */
export function removeFooter(
  lastRows: Array<Row<Field>>,
  width: number,
  allRows: () => Iterable<Row<Field>>,
): Note[] {
  const notes: Note[] = [];
  for (let last = lastRows.at(-1); last && width > 1; last = lastRows.at(-1)) {
    const [first = "", ...rest] = last.cells.map(String);
    if (
      rest.every((cell) => cell.trim() === "") &&
      isFootnote(first, rest.length === 0 && width > 2)
    ) {
      // Directly below the rows, a line such as "Created the report" may be a row whose other cells
      // are empty.
      const isWarning =
        rest.length > 0 && lastRows.at(-2)?.line === last.line - 1 && !first.includes(":");
      const text = `Line ${last.line} is left out as a footnote: ${quote(first)}.`;
      notes.unshift({ text, isWarning });
    } else if (TOTAL.test(firstFilledCell(last)) && equalsColumnSum(last, allRows)) {
      notes.unshift({ text: `Line ${last.line} is left out, as it totals the rows above.` });
    } else {
      if (lastRows.length > 2 && mayBeTotal(last) && equalsColumnSum(last, allRows)) {
        const text = `Line ${last.line} equals the sum of the rows above. If it is their total, a sum counts it twice.`;
        notes.unshift({ text, isWarning: true });
      }
      break;
    }
    lastRows.pop();
  }
  return notes;
}

function isFootnote(text: string, lacksSeparators: boolean): boolean {
  if (text === "```") return true;
  if (isNumber(text) || isDate(text) || !text.includes(" ")) return false;
  return FOOTNOTE.test(text) || (lacksSeparators && text.split(" ").length > 3);
}

function equalsColumnSum(totals: Row<Field>, allRows: () => Iterable<Row<Field>>): boolean {
  const amount = (cell: Field | undefined, mark: DecimalMark): number =>
    typeof cell === "number" ? cell : (parseNumber(splitUnit(String(cell)).digits, mark) ?? 0);
  const sums = totals.cells
    .flatMap((cell, column) =>
      ([".", ","] as const).map((mark) => ({ column, mark, total: amount(cell, mark), sum: 0 })),
    )
    .filter(({ total }) => total !== 0);
  for (const { line, cells } of allRows()) {
    if (line >= totals.line) break;
    for (const entry of sums) entry.sum += amount(cells[entry.column], entry.mark);
  }
  // A small difference is allowed, because the cells may be rounded while the total is not.
  return sums.some(({ total, sum }) => Math.abs(sum / total - 1) < 1e-4);
}
