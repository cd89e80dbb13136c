import { isMissing, quote } from "./column.ts";
import { type DecimalMark, parseNumber, splitUnit } from "./numbers.ts";
import type { Field } from "./sheet.ts";

/** What programs write, and so nearly every cell. Up to 15 digits, a float holds it exactly. */
const PLAIN_INTEGER = /^-?(0|[1-9]\d{0,14})$/;
const PLAIN_DECIMAL = /^-?(0|[1-9]\d{0,7})\.(\d\d?|\d{4,7})$/;
/** As versions, 1.1 and 1.10 differ. */
const TENTHS = /^\d{1,3}[.,][1-9]0?$/;
/** From 1982 to 2064. */
const SERIAL_DATE = /^[345]\d{4}([.,]\d+)?$/;
const INTEGER = /^-?\d+$/;
/** Postcodes, telephone numbers, seats and part numbers: 00123, +4712345678, 3B, 12E4. */
const CODE = /^[-+]?0\d|^\+\d[\d ]{6}|\d\s?[kmb]$|^\d+e\d+$/i;
/** A float prints with 17 digits at most, so more than that would be rounded. */
const MAX_DIGITS = 17;

export interface NumberReading {
  type: "INTEGER" | "REAL";
  note: string | undefined;
  read(field: Field): number | bigint;
}

/** Learns, cell by cell, whether a column holds numbers and how they are written. */
export class NumberSurvey {
  fitsSerialDates = true;
  /** Whether a cell such as 1.10 would lose its last digit. */
  hasFinalZero = false;
  /** Two cells such as 1.1 and 1.10. No program writes one number in both ways. */
  twins: string | undefined;
  readonly #spellings = new Map<string, string>();
  /** The marks under which every cell so far is a number. */
  #marks: DecimalMark[] = [".", ","];
  #ambiguous: string | undefined;
  #hasFraction = false;
  #hasHugeInteger = false;
  #isMixed = false;
  readonly #units = new Set<string>();

  /** The decimal mark that the cells have shown. */
  get mark(): DecimalMark | undefined {
    return this.#marks.length === 1 ? this.#marks[0] : undefined;
  }

  get hasComma(): boolean {
    return this.#ambiguous?.includes(",") ?? false;
  }

  /** Returns `code` for digits that would not survive as a number. */
  add(field: Field): "number" | "code" | "other" {
    if (typeof field === "boolean") return "other";
    this.fitsSerialDates &&= SERIAL_DATE.test(String(field)) || isMissing(String(field));
    if (typeof field !== "string") return this.#addTyped(field);
    if (PLAIN_INTEGER.test(field)) return "number";
    if (TENTHS.test(field)) this.#addTenths(field);
    if (this.mark === "." && this.#hasFraction && PLAIN_DECIMAL.test(field)) return "number";

    const { digits, unit } = splitUnit(field);
    const values = { ".": parseNumber(digits, "."), ",": parseNumber(digits, ",") };
    const value = values["."] ?? values[","];
    if (value === undefined) return "other";
    if (CODE.test(digits)) return "code";
    if (INTEGER.test(digits) && !unit) return this.#addTyped(BigInt(digits));
    if (digits.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "").length > MAX_DIGITS) return "code";

    const marks = this.#marks.filter((mark) => values[mark] !== undefined);
    if (marks.length === 0) this.#isMixed = true;
    else this.#marks = marks;
    if (marks.length === 2 && values["."] !== values[","]) {
      this.#ambiguous ??= field;
    } else if (!Number.isSafeInteger(values[marks[0] ?? "."]) || digits.includes(marks[0] ?? ".")) {
      // 800.00 too, or SQL would divide it as an integer.
      this.#hasFraction = true;
    }
    if (unit && this.#units.size < 2) this.#units.add(unit);
    return "number";
  }

  /** How to read the column, or why it has to stay text. `fallback` is the rest of the file's mark. */
  conclude(fallback: DecimalMark | undefined): NumberReading | string {
    const [unit, otherUnit] = this.#units;
    const mark = this.mark ?? (this.#ambiguous ? fallback : ".");
    if (otherUnit) return `it mixes ${unit} and ${otherUnit}`;
    if (this.#isMixed) return "it mixes decimal points and decimal commas";
    if (!mark) {
      return `the mark in ${quote(this.#ambiguous ?? "")} could be for decimals or for thousands`;
    }
    const isReal = this.#hasFraction || (this.#ambiguous?.includes(mark) ?? false);
    if (isReal && this.#hasHugeInteger) {
      return "it has fractions beside integers that a float would round";
    }
    return {
      type: isReal ? "REAL" : "INTEGER",
      note: unit && `The values are in ${unit}.`,
      read(field): number | bigint {
        if (typeof field === "number" || typeof field === "bigint") return field;
        const text = String(field);
        if (PLAIN_INTEGER.test(text) || (mark === "." && PLAIN_DECIMAL.test(text))) {
          return Number(text);
        }
        return INTEGER.test(text)
          ? BigInt(text)
          : (parseNumber(splitUnit(text).digits, mark) ?? Number.NaN);
      },
    };
  }

  #addTenths(text: string): void {
    const shortest = text.endsWith("0") ? text.slice(0, -1) : text;
    this.hasFinalZero ||= shortest !== text;
    const other = this.#spellings.get(shortest);
    if (other === undefined) this.#spellings.set(shortest, text);
    else if (other !== text) this.twins ??= `${quote(other)} and ${quote(text)}`;
  }

  #addTyped(value: number | bigint): "number" | "code" {
    if (typeof value === "number") this.#hasFraction ||= !Number.isSafeInteger(value);
    else if (BigInt.asIntN(64, value) !== value) return "code";
    else this.#hasHugeInteger ||= !Number.isSafeInteger(Number(value));
    return "number";
  }
}
