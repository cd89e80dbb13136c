import { quote } from "./column.ts";
import { LATEST_YEAR, ORDERS, type Order, type Readings, readingsOf } from "./dates.ts";

/** Already as SQL wants it. It is kept to the letter, with its fraction and offset. */
const ISO = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$/;
/** Plain digits, versions and lists, which only happen to fit a calendar. */
const NO_DATE = /^[\d ,]+$|^(\d\.\d+|\d+\.\d)\.\d\d$/;
const MAX_REMEMBERED = 20_000;

export interface DateReading {
  type: "DATE" | "DATETIME";
  warning: string | undefined;
  read(text: string): string;
}

/** Learns, cell by cell, whether a column holds dates, and in which order of day and month. */
export class DateSurvey {
  #orders: readonly Order[] = ORDERS;
  /** For each pair of orders, the first cell that they read differently. */
  readonly #disputes = new Map<string, string>();
  readonly #known = new Map<string, Readings>();
  /** The ways in which times are joined to their days, with their offsets. */
  readonly #timeForms = new Set<string>();
  #conflict: string | undefined;
  #witness = "";
  #hasTime = false;
  #hasShortYear = false;

  /** Returns whether `text` is a date. */
  add(text: string): boolean {
    if (this.#known.has(text)) return true;
    if (NO_DATE.test(text)) return false;
    const readings = readingsOf(ISO.test(text) ? text.slice(0, 10) : text, {});
    const { days } = readings;
    if (!ORDERS.some((order) => days[order])) return false;
    if (this.#known.size < MAX_REMEMBERED) this.#known.set(text, readings);

    if (text.includes(":")) {
      const offset = /(Z|[+-]\d\d:?\d\d)$/.exec(text)?.[0] ?? "";
      this.#timeForms.add(`${ISO.test(text) && text[10] === "T"}${offset}`);
    }
    this.#hasTime ||= text.includes(":");
    this.#hasShortYear ||= !/\d{4}/.test(text);
    const fitting = this.#orders.filter((order) => days[order]);
    if (fitting.length === 0) this.#conflict ??= text;
    else if (fitting.length < this.#orders.length) [this.#orders, this.#witness] = [fitting, text];
    for (const [index, first] of fitting.entries()) {
      for (const second of fitting.slice(index + 1)) {
        if (days[first] === days[second] || this.#disputes.has(first + second)) continue;
        this.#disputes.set(
          first + second,
          `${quote(text)} could be ${days[first]} or ${days[second]}`,
        );
      }
    }
    return true;
  }

  /** How to read the column, or why it has to stay text. */
  conclude(): DateReading | string {
    if (this.#conflict) {
      return `${quote(this.#conflict)} has day and month in another order than ${quote(this.#witness)}`;
    }
    const [order = "ymd", ...others] = this.#orders;
    const dispute = others.map((other) => this.#disputes.get(order + other)).find(Boolean);
    if (dispute) return `${dispute}, and no cell shows whether the day or the month comes first`;
    const warnings = [
      this.#hasShortYear &&
        `Years of two digits were read as ${LATEST_YEAR - 99} to ${LATEST_YEAR}.`,
      this.#timeForms.size > 1 &&
        "The times differ in form or offset, so sort and compare them through datetime().",
    ];
    return {
      type: this.#hasTime ? "DATETIME" : "DATE",
      warning: warnings.filter(Boolean).join(" ") || undefined,
      read: (text): string => {
        if (ISO.test(text)) return text;
        const { days, time } = this.#known.get(text) ?? readingsOf(text, {});
        const fraction = /:\d\d:\d\d[.,](\d+)/.exec(text)?.[1];
        const clock = time && fraction ? `${time.slice(0, 8)}.${fraction}${time.slice(8)}` : time;
        return [days[order], clock].filter(Boolean).join(" ");
      },
    };
  }
}
