import { isMissing, quote } from "./column.ts";
import { DateSurvey } from "./date-survey.ts";
import { NumberSurvey } from "./number-survey.ts";
import type { DecimalMark } from "./numbers.ts";
import type { Field, Note } from "./sheet.ts";

export type ColumnType = "INTEGER" | "REAL" | "BOOLEAN" | "DATE" | "DATETIME" | "TEXT";
export type Value = Field | null;

export interface ColumnReading {
  type: ColumnType;
  notes: Note[];
  read(field: Field): Value;
}

type Kind = "numbers" | "dates" | "booleans" | "text";

const BOOLEAN = /^(true|false)$/i;
/** After this many more words than numbers and dates, a column is plainly text. */
const ENOUGH_TEXT = 1000;
/** `9.50` in JSON's quotes, `900,00 kr`, `20.00 DR`: SQL would add up their first digits without a word. */
const AMOUNT = /^[-+(]?\d{1,15}([.,'\s]\d{3}){0,5}[.,]\d\d\)?(\s?\p{L}{1,3}\.?)?$/u;
/** Zero in a spreadsheet's accounting format. */
const ACCOUNTING_ZERO = /^(\p{Sc}\s*-|-\s*\p{Sc})$/u;
const DATE_HEADING = /date|datum|fecha|(\b|_)day\b/i;
/** Whole words only: a conversion is no version, and a cross section no section. */
const CODE_HEADING = /(^|[^a-z])(version|code)$|^(release|section|chapter|clause)$/i;
const AMOUNT_HEADING = /price|cost|amount|total|rate|fee|value|weight|percent|preis|prix|precio/i;

/** Sees every cell of a column, and then says how to read it. One odd cell makes it all text. */
export class ColumnSurvey {
  readonly numbers: NumberSurvey = new NumberSurvey();
  readonly #dates = new DateSurvey();
  readonly #counts: Record<Kind, number> = { numbers: 0, dates: 0, booleans: 0, text: 0 };
  readonly #firsts = new Map<Kind, string>();
  readonly #heading: string;
  readonly #textIsText: boolean;
  #marker: string | undefined;
  #amounts = 0;
  #isText = false;

  /** In JSON, `"123"` is text because its writer said so. */
  constructor(heading: string, textIsText: boolean) {
    this.#heading = heading.trim();
    this.#textIsText = textIsText;
  }

  get isEmpty(): boolean {
    return this.#firsts.size === 0 && this.#marker === undefined;
  }

  add(written: Field, line: number): void {
    if (this.#isText || written === "") return;
    const field = trim(written);
    const kind = this.#kindOf(field);
    if (kind === "text" && isMissing(String(field))) {
      this.#marker ??= String(field);
      return;
    }
    if (kind === "text" && AMOUNT.test(String(field))) this.#amounts += 1;
    if (this.#counts[kind]++ === 0) {
      this.#firsts.set(kind, `${quote(String(field))} on line ${line}`);
    }
    const { text, numbers, dates } = this.#counts;
    if (text > numbers + dates + ENOUGH_TEXT) this.#isText = true;
  }

  conclude(mark: DecimalMark | undefined): ColumnReading {
    const [kind, other] = [...this.#firsts.keys()].sort(
      (a, b) => this.#counts[b] - this.#counts[a] || Number(a === "text") - Number(b === "text"),
    );
    if (kind === "text" && this.#amounts > this.#counts.text / 2) {
      return asText(`it holds amounts that are written as text, such as ${this.#firsts.get(kind)}`);
    }
    if (this.#isText || !kind || kind === "text") return asText();
    if (other) return asText(`it holds ${kind}, but also ${this.#firsts.get(other)}`);
    if (kind === "booleans") {
      const notes = [{ text: "TRUE is 1 and FALSE is 0." }];
      return this.#reading("BOOLEAN", notes, (field) => String(field).toLowerCase() === "true");
    }
    if (kind === "dates") {
      const dates = this.#dates.conclude();
      if (typeof dates === "string") return asText(dates);
      const notes = dates.warning ? [{ text: dates.warning, isWarning: true }] : [];
      return this.#reading(dates.type, notes, (field) => dates.read(String(field)));
    }
    return this.#asNumbers(mark);
  }

  #asNumbers(mark: DecimalMark | undefined): ColumnReading {
    const { hasFinalZero, twins, fitsSerialDates } = this.numbers;
    if (hasFinalZero && CODE_HEADING.test(this.#heading.replace(/(?<=[a-z])(?=[A-Z])/g, " "))) {
      return asText("by its heading it holds codes, of which 1.10 is not 1.1");
    }
    const numbers = this.numbers.conclude(mark);
    if (typeof numbers === "string") return asText(numbers);
    const notes: Note[] = numbers.note ? [{ text: numbers.note }] : [];
    if (twins && !AMOUNT_HEADING.test(this.#heading)) {
      const text = `${twins} are read as the same number. If they are codes or versions, ask the user to end the heading in "code".`;
      notes.push({ text, isWarning: true });
    }
    // A spreadsheet saves an unformatted date as its count of days. Only the heading gives that away.
    if (fitsSerialDates && DATE_HEADING.test(this.#heading)) {
      const text =
        "These numbers look like a spreadsheet's dates, counted in days from 1899-12-30.";
      notes.push({ text, isWarning: true });
    }
    return this.#reading(numbers.type, notes, numbers.read);
  }

  #kindOf(field: Field): Kind {
    if (typeof field === "boolean") return "booleans";
    const isText = typeof field === "string";
    // The usual kind is tried first, since a miss is slow.
    if (isText && this.#counts.dates > 0 && this.#dates.add(field)) return "dates";
    const verdict = isText && this.#textIsText ? "other" : this.numbers.add(field);
    if (verdict === "number") return "numbers";
    if (isText && this.#dates.add(field)) return "dates";
    if (verdict === "code") this.#isText = true;
    return isText && !this.#textIsText && BOOLEAN.test(field) ? "booleans" : "text";
  }

  #reading(type: ColumnType, notes: Note[], read: (field: Field) => Value): ColumnReading {
    const marker = this.#marker;
    return {
      type,
      notes: marker ? [...notes, { text: `Cells such as ${quote(marker)} are NULL.` }] : notes,
      read(written): Value {
        const field = trim(written);
        const isNull = field === "" || (marker && typeof field === "string" && isMissing(field));
        return isNull ? null : read(field);
      },
    };
  }
}

function trim(field: Field): Field {
  if (typeof field !== "string") return field;
  const text = field.trim();
  return text.includes("-") && ACCOUNTING_ZERO.test(text) ? "0.00" : text;
}

function asText(reason?: string): ColumnReading {
  const text = `Left as text, so sums, ranges and ordering on it can be wrong: ${reason}.`;
  return {
    type: "TEXT",
    notes: reason ? [{ text, isWarning: true }] : [],
    read: (field) => (field === "" ? null : String(field)),
  };
}
