import type { Cell } from "../sql/cells.ts";
import { type Format, isNumericString } from "./format.ts";

/** Without this mark, Excel reads a UTF-8 file in the system's legacy encoding. */
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$|^$/;
/** A spreadsheet would damage these digits, by dropping leading zeros or by rounding. */
const FRAGILE_DIGITS = /^(0\d+|\d{16,})$/;

const FORMULA_NOTE =
  "Text that a spreadsheet would run as a formula starts with an added apostrophe. XLSX and JSON Lines keep it as it is.";
const FRAGILE_DIGITS_NOTE =
  "A spreadsheet that opens this file drops leading zeros and rounds beyond 15 digits. XLSX keeps them.";

/** Writes CSV as in RFC 4180. NULL is an empty cell, and empty text is `""`. */
export const csv: Format = async function* (batches, notes): AsyncGenerator<string> {
  const formatField = (cell: Cell, isNumeric?: boolean): string => {
    if (typeof cell !== "string") return String(cell ?? "");
    if (FRAGILE_DIGITS.test(cell)) notes.add(FRAGILE_DIGITS_NOTE);
    const isFormula = FORMULA.test(cell) && !isNumericString(cell, isNumeric);
    if (isFormula) notes.add(FORMULA_NOTE);
    const text = isFormula ? `'${cell}` : cell;
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };

  let isFirst = true;
  for await (const { columns, rows } of batches) {
    if (isFirst) {
      yield `${BYTE_ORDER_MARK}${columns.map(({ name }) => formatField(name)).join()}\r\n`;
    }
    isFirst = false;
    yield rows
      .map(
        (row) =>
          `${row.map((cell, index) => formatField(cell, columns[index]?.numeric)).join()}\r\n`,
      )
      .join("");
  }
};
