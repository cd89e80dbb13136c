import { quote } from "./column.ts";
import { isDate } from "./dates.ts";
import { type DecimalMark, isNumber, parseNumber, splitUnit } from "./numbers.ts";
import type { Field, Note } from "./sheet.ts";
import type { Row } from "./table.ts";

/** How many of a table's last rows can be footnotes and totals. */
export const MAX_FOOTER_ROWS = 10;

const TOTAL = /^(grand |sub-? ?)?(totals?|totale|totaal|sum|summe|gesamt|合計|合计|итого)\s*:?$/i;
/** A pivot table's "North Total". */
const SUBTOTAL = /\S (total|subtotal|ergebnis)$/i;
const FOOTNOTE = /^(#|\*|©|\(?\d+ rows?\b|(sources?|notes?|generated|exported|printed|created)\b)/i;

export function isLabelledTotal(row: Row<Field>): boolean {
  const label = labelOf(row);
  return TOTAL.test(label) || SUBTOTAL.test(label);
}

function labelOf({ cells }: Row<Field>): string {
  return String(cells.find((cell) => cell !== "")).trim();
}

/** "Total revenue", or sums with no label at all. */
function mayBeTotal(row: Row<Field>): boolean {
  const label = labelOf(row);
  return (row.cells[0] === "" && isNumber(label)) || TOTAL.test(label.split(" ")[0] ?? "");
}

/**
 * Takes footnotes and a row of totals off the end of `lastRows`, and says so. A row counts as totals
 * only if it adds up, since a company can be called Total too.
 */
export function removeFooter(
  lastRows: Array<Row<Field>>,
  width: number,
  all: () => Iterable<Row<Field>>,
): Note[] {
  const notes: Note[] = [];
  for (let last = lastRows.at(-1); last && width > 1; last = lastRows.at(-1)) {
    const [first = "", ...rest] = last.cells.map(String);
    if (
      rest.every((cell) => cell.trim() === "") &&
      isFootnote(first, rest.length === 0 && width > 2)
    ) {
      // Right below the rows, "Created the report" may be a row whose other cells are empty.
      const isWarning =
        rest.length > 0 && lastRows.at(-2)?.line === last.line - 1 && !first.includes(":");
      const text = `Line ${last.line} is left out as a footnote: ${quote(first)}.`;
      notes.unshift({ text, isWarning });
    } else if (TOTAL.test(labelOf(last)) && addsUp(last, all)) {
      notes.unshift({ text: `Line ${last.line} is left out, as it totals the rows above.` });
    } else {
      if (lastRows.length > 2 && mayBeTotal(last) && addsUp(last, all)) {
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

function addsUp(totals: Row<Field>, all: () => Iterable<Row<Field>>): boolean {
  const amount = (cell: Field | undefined, mark: DecimalMark): number =>
    typeof cell === "number" ? cell : (parseNumber(splitUnit(String(cell)).digits, mark) ?? 0);
  const sums = totals.cells
    .flatMap((cell, column) =>
      ([".", ","] as const).map((mark) => ({ column, mark, wanted: amount(cell, mark), sum: 0 })),
    )
    .filter(({ wanted }) => wanted !== 0);
  for (const { line, cells } of all()) {
    if (line >= totals.line) break;
    for (const entry of sums) entry.sum += amount(cells[entry.column], entry.mark);
  }
  // Cells may be rounded where the total is not.
  return sums.some(({ wanted, sum }) => Math.abs(sum / wanted - 1) < 1e-4);
}
