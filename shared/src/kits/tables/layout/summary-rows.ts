// Finds rows that add up other rows, whatever their label says. They are kept, with a warning.
import { type DecimalMark, parseNumber, splitUnit } from "../cells/numbers.ts";
import { type Field, listLines, type Note, warning } from "../cells/sheet.ts";
import type { Row } from "../cells/table.ts";

/** Totals belong to reports, which are small. A longer table is not searched, to keep it fast. */
export const MAX_REPORT_LINES = 5000;

interface Amounts {
  line: number;
  amounts: Array<number | undefined>;
  emptyCells: number;
}

export function findSummaryRows(rows: Array<Row<Field>>): Note[] {
  const marks: DecimalMark[] = [".", ","];
  const lines = marks.flatMap((mark) =>
    findSums(
      rows.map(({ line, cells }) => ({
        line,
        amounts: cells.map((cell) => toAmount(cell, mark)),
        emptyCells: cells.filter((cell) => cell === "").length,
      })),
    ),
  );
  if (lines.length === 0) return [];
  const list = listLines([...new Set(lines)].sort((a, b) => a - b));
  return [
    warning(
      `The numbers in ${list} equal the sum of other rows. If they are totals, a sum counts them twice.`,
    ),
  ];
}

/** Returns the lines of subtotals, and of a total in the first or the last row. */
function findSums(rows: Amounts[]): number[] {
  const lines: number[] = [];
  let group = new ColumnSums();
  for (const row of rows) {
    if (group.matches(row, false)) {
      lines.push(row.line);
      group = new ColumnSums();
    } else {
      group.add(row);
    }
  }
  for (const end of [rows[0], rows.at(-1)]) {
    const others = new ColumnSums();
    for (const row of rows) if (row !== end && !lines.includes(row.line)) others.add(row);
    if (end && others.matches(end, true)) lines.push(end.line);
  }
  return lines;
}

class ColumnSums {
  readonly #sums: number[] = [];
  /** How many numbers other than zero are in each sum. */
  readonly #terms: number[] = [];
  #emptyCells = 0;

  add({ amounts, emptyCells }: Amounts): void {
    this.#emptyCells = Math.max(this.#emptyCells, emptyCells);
    for (const [column, amount] of amounts.entries()) {
      if (!amount) continue;
      this.#sums[column] = (this.#sums[column] ?? 0) + amount;
      this.#terms[column] = (this.#terms[column] ?? 0) + 1;
    }
  }

  /**
   * Whether every number of a row is the sum of its column. In 1, 2, 3 that is chance, so there must
   * be one more sign: a missing label, a number with several digits, or many rows above a last row.
   */
  matches({ amounts, emptyCells }: Amounts, isAtEnd: boolean): boolean {
    const numbers = amounts.flatMap((amount, column) =>
      amount === undefined
        ? []
        : { amount, sum: this.#sums[column] ?? 0, terms: this.#terms[column] ?? 0 },
    );
    if (!numbers.every(({ amount, sum }) => isNearlyEqual(sum, amount))) return false;
    return numbers.some(
      ({ amount, terms }) =>
        terms >= 2 &&
        (emptyCells > this.#emptyCells ||
          Number(amount.toPrecision(2)) !== amount ||
          (isAtEnd && terms >= 3)),
    );
  }
}

/** A small difference is allowed, because the cells may be rounded while the total is not. */
export function isNearlyEqual(sum: number, total: number): boolean {
  return Math.abs(sum - total) <= Math.abs(total) * 1e-4 + 1e-9;
}

export function toAmount(cell: Field | undefined, mark: DecimalMark): number | undefined {
  if (typeof cell === "number" || typeof cell === "bigint") return Number(cell);
  return parseNumber(splitUnit(String(cell).trim()).digits, mark);
}
