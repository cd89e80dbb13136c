import { badCell, type Cell, type Column, isMissing, narrow, quote } from "./column.ts";

export type DecimalMark = "." | ",";

const MAX_LENGTH = 64;
/** What programs write, and so nearly every cell. */
const PLAIN = /^-?\d+(\.\d+)?$/;
const CURRENCY = /^([-+(]?)\s*(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}\s)\s*|\s*(?:\p{Sc}|\s[A-Z]{3})(?=\)?$)/u;
const PARTS = /^([-+]?)([\d.,'’\s]*\d[.,]?)(?:e([-+]?\d{1,3})|\s?([kmb]))?$/i;
let currencies: Set<string> | undefined;
const POWERS: Record<string, number> = { k: 3, m: 6, b: 9 };

/** Digits in groups of three, or of two and then three as in India. */
const DIGITS = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
};

/**
 * Reads a column of numbers as people write them: `$1,234.50`, `1.234,5`, `(12)`, `32.94M`. One
 * decimal mark holds for the whole column. If no cell shows which, `fallback` decides, and without
 * that a value such as `1.234` is an error. A cell without a value gives `undefined`.
 */
export function readNumbers(column: Column, fallback?: DecimalMark): Array<number | undefined> {
  const witness = column.cells.find(({ text }) => markShownBy(text));
  const mark = witness ? markShownBy(witness.text) : fallback;
  return column.cells.map((cell) => {
    if (isMissing(cell.text)) return undefined;
    const value = parseNumber(cell.text, mark ?? ".");
    if (value === undefined) throw notANumber(column, cell, witness);
    const other = mark ? value : parseNumber(cell.text, ",");
    if (other === value) return value;
    throw badCell(
      column,
      cell,
      `could be ${value} or ${other}`,
      "Ask the user to save the numbers without thousands separators, or with two or four decimals.",
    );
  });
}

/** The decimal mark that `texts` show, unless they show neither or both. */
export function decimalMarkOf(texts: readonly string[]): DecimalMark | undefined {
  const [mark, other] = new Set(texts.flatMap((text) => markShownBy(text) ?? []));
  return other ? undefined : mark;
}

function markShownBy(text: string): DecimalMark | undefined {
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

/** Takes a currency or a percent sign off a number. Letters that name no currency make `digits` empty. */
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
  const plain = narrow(text)
    .replace("−", "-")
    .replace(CURRENCY, "$1")
    .replace(/^\((.*)\)$|^(.*)-$/, "-$1$2");
  const [, sign, digits, exponent, suffix = ""] = PARTS.exec(plain) ?? [];
  const match = digits === undefined ? null : DIGITS[mark].exec(digits);
  if (!match) return undefined;
  const [, whole = "", fraction = ""] = match;
  // As an exponent, since 32.94 * 1e6 is not exactly 32940000.
  const power = exponent ?? POWERS[suffix.toLowerCase()] ?? 0;
  const value = Number(`${sign}${whole.replace(/\D/g, "")}.${fraction}e${power}`);
  return Number.isFinite(value) ? value : undefined;
}

function notANumber(column: Column, cell: Cell, witness: Cell | undefined): Error {
  const fault =
    witness && markShownBy(cell.text)
      ? `has another decimal mark than ${quote(witness.text)} on line ${witness.line}`
      : "is not a number";
  return badCell(column, cell, fault, "Ask the user to correct or empty that cell.");
}
