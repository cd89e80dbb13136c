import {
  type Cell,
  type Column,
  invalidCellError,
  isMissing,
  quote,
  toHalfWidth,
} from "./column.ts";

export type DecimalMark = "." | ",";

const MAX_LENGTH = 64;
/** Programs write numbers in this form, so nearly every cell matches. */
const PLAIN = /^-?\d+(\.\d+)?$/;
const CURRENCY = /^([-+(]?)\s*(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}\s)\s*|\s*(?:\p{Sc}|\s[A-Z]{3})(?=\)?$)/u;
const PARTS = /^([-+]?)([\d.,'’\s]*\d[.,]?)(?:e([-+]?\d{1,3})|\s?([kmb]))?$/i;
let currencies: Set<string> | undefined;
const POWERS: Record<string, number> = { k: 3, m: 6, b: 9 };

/**
 * For each decimal mark, matches digits without groups, in groups of three, or in India's groups of
 * two and three.
 */
const DIGITS = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
};

/**
 * Reads a column of numbers as people write them: `$1,234.50`, `1.234,5`, `(12)`, `32.94M`. The
 * whole column has one decimal mark. If no cell shows which, `fallback` decides. Without a
 * fallback, an ambiguous value such as `1.234` throws. A cell without a value gives `undefined`.
 *
 * @example
 * // The column holds "1.234", "2,5" and "n/a".
 * readNumbers(column); // [1234, 2.5, undefined]
 */
export function readNumbers(column: Column, fallback?: DecimalMark): Array<number | undefined> {
  const decidingCell = column.cells.find(({ text }) => unambiguousMark(text));
  const mark = decidingCell ? unambiguousMark(decidingCell.text) : fallback;
  return column.cells.map((cell) => {
    if (isMissing(cell.text)) return undefined;
    const value = parseNumber(cell.text, mark ?? ".");
    if (value === undefined) throw notANumberError(column, cell, decidingCell);
    const other = mark ? value : parseNumber(cell.text, ",");
    if (other === value) return value;
    throw invalidCellError(
      column,
      cell,
      `could be ${value} or ${other}`,
      "Ask the user to save the numbers without thousands separators, or with two or four decimals.",
    );
  });
}

/**
 * Returns the decimal mark that `texts` show, or `undefined` if they show neither mark or both.
 *
 * @example
 * detectDecimalMark(["7", "2,5"]); // ","
 */
export function detectDecimalMark(texts: readonly string[]): DecimalMark | undefined {
  const [mark, other] = new Set(texts.flatMap((text) => unambiguousMark(text) ?? []));
  return other ? undefined : mark;
}

function unambiguousMark(text: string): DecimalMark | undefined {
  if (!/[.,．，]/.test(text)) return undefined;
  const fits = (mark: DecimalMark): boolean => parseNumber(text, mark) !== undefined;
  if (fits(".") === fits(",")) return undefined;
  return fits(".") ? "." : ",";
}

export function isNumber(text: string): boolean {
  const { digits } = splitUnit(text);
  return (
    (parseNumber(digits, ".") ?? parseNumber(digits, ",")) !== undefined && !/[a-z]$/i.test(digits)
  );
}

/**
 * Separates a currency or a percent sign from a number. If three capitals are not a currency code,
 * `digits` is empty.
 */
export function splitUnit(text: string): { digits: string; unit: string | undefined } {
  if (/\d\s?%$/.test(text)) return { digits: text.slice(0, -1).trim(), unit: "%" };
  const unit =
    text.length > MAX_LENGTH ? undefined : CURRENCY.exec(text)?.[0].replace(/[-+(\s]/g, "");
  if (!unit) return { digits: text, unit };
  currencies ??= new Set(Intl.supportedValuesOf("currency"));
  const isCurrency = !/^[A-Z]{3}$/.test(unit) || currencies.has(unit);
  return { digits: isCurrency ? text.replace(CURRENCY, "$1") : "", unit };
}

export function parseNumber(text: string, mark: DecimalMark): number | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  if (PLAIN.test(text) && (mark === "." || !text.includes("."))) return Number(text);
  const plain = toHalfWidth(text)
    .replace("−", "-")
    .replace(CURRENCY, "$1")
    .replace(/^\((.*)\)$|^(.*)-$/, "-$1$2");
  const [, sign, digits, exponent, suffix = ""] = PARTS.exec(plain) ?? [];
  const match = digits === undefined ? null : DIGITS[mark].exec(digits);
  if (!match) return undefined;
  const [, whole = "", fraction = ""] = match;
  // The suffix becomes an exponent, because a product such as 32.94 * 1e6 is not exactly 32940000.
  const power = exponent ?? POWERS[suffix.toLowerCase()] ?? 0;
  const value = Number(`${sign}${whole.replace(/\D/g, "")}.${fraction}e${power}`);
  return Number.isFinite(value) ? value : undefined;
}

function notANumberError(column: Column, cell: Cell, decidingCell: Cell | undefined): Error {
  const reason =
    decidingCell && unambiguousMark(cell.text)
      ? `has another decimal mark than ${quote(decidingCell.text)} on line ${decidingCell.line}`
      : "is not a number";
  return invalidCellError(column, cell, reason, "Ask the user to correct or empty that cell.");
}
