import type { Cell } from "../sources/engine.ts";
import { type Format, isNumeral } from "./format.ts";

/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$|^$/;
const CODE = /^(0\d+|\d{16,})$/;

const ESCAPED =
  "Text that a spreadsheet would run as a formula starts with an added apostrophe. XLSX and JSON Lines keep it as it is.";
const HAS_CODES =
  "A spreadsheet that opens this file drops leading zeros and rounds beyond 15 digits. XLSX keeps them.";

/** RFC 4180. NULL is an empty cell, and empty text is `""`. */
export const csv: Format = async function* (batches, notes): AsyncGenerator<string> {
  const spell = (cell: Cell, isNumeric?: boolean): string => {
    if (typeof cell !== "string") return String(cell ?? "");
    if (CODE.test(cell)) notes.add(HAS_CODES);
    const isFormula = FORMULA.test(cell) && !isNumeral(cell, isNumeric);
    if (isFormula) notes.add(ESCAPED);
    const text = isFormula ? `'${cell}` : cell;
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };

  let isFirst = true;
  for await (const { columns, rows } of batches) {
    if (isFirst) yield `${BYTE_ORDER_MARK}${columns.map(({ name }) => spell(name)).join()}\r\n`;
    isFirst = false;
    yield rows
      .map((row) => `${row.map((cell, index) => spell(cell, columns[index]?.numeric)).join()}\r\n`)
      .join("");
  }
};
