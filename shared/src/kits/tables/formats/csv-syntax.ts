// Parses delimited text in one dialect. Papa Parse does the work, after the text has been made
// regular enough for it. The lenient parsers take many times as long.
import Papa from "papaparse";
import type { Row } from "../cells/table.ts";

/** How a file separates and quotes its cells. */
export interface Dialect {
  separator: string;
  quote: '"' | "'";
  /** Whether a quotation mark inside a quoted cell follows a backslash. Otherwise it is doubled. */
  hasBackslashEscapes: boolean;
  /** Whether a quoted cell may hold a line break. */
  isMultiline: boolean;
}

export interface ParsedLines {
  /** The rows that are not blank. */
  rows: Row[];
  /** The number of the last line that was parsed. */
  line: number;
  /** The text of a last row whose quoted cell has not ended yet. */
  unfinished: string;
  /** The cells that start with a quotation mark and are not quoted properly. They keep their marks. */
  strayQuotes: string[];
}

/** Matches `="01234"`, which exporters write to keep Excel from dropping leading zeros. */
const TEXT_FORMULA = /^="([^"]*)"$/;
/** This noncharacter stands for `\\` during parsing, as Papa Parse would read `\\"` as an escaped mark. */
const ESCAPED_BACKSLASH = "\ufdd0";

export function standardDialect(separator: string): Dialect {
  return { separator, quote: '"', hasBackslashEscapes: false, isMultiline: true };
}

/** Parses text that ends at the end of a line. */
export function parseLines(raw: string, dialect: Dialect, linesBefore: number): ParsedLines {
  const { separator, quote, hasBackslashEscapes } = dialect;
  const strayQuotes: string[] = [];
  const text = regularize(raw, dialect, strayQuotes);
  const needsCleaning = hasBackslashEscapes || text.includes('="');
  const clean = (cell: string): string =>
    cell.replace(TEXT_FORMULA, "$1").replaceAll(ESCAPED_BACKSLASH, "\\");
  const rows: Row[] = [];
  let line = linesBefore;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    quoteChar: quote,
    escapeChar: hasBackslashEscapes ? "\\" : quote,
    step({ data: cells, errors, meta: { cursor } }): void {
      if (errors.length > 0 || cursor <= start) return;
      do {
        line += 1;
        start = text.indexOf("\n", start) + 1 || text.length;
      } while (start < cursor);
      if (cells.every((cell) => cell.trim() === "")) return;
      rows.push({ line, cells: needsCleaning ? cells.map(clean) : cells });
    },
  });
  // Papa Parse keeps `step`, and with it `rows`, alive until a full garbage collection. Emptying
  // the array frees the rows sooner.
  return { rows: rows.splice(0), line, unfinished: text.slice(start), strayQuotes };
}

/** Unifies the line breaks, removes the padding around cells, and quotes a cell such as `"Big" Joe`. */
function regularize(raw: string, dialect: Dialect, strayQuotes: string[]): string {
  const { quote, hasBackslashEscapes } = dialect;
  const text = hasBackslashEscapes ? raw.replaceAll("\\\\", ESCAPED_BACKSLASH) : raw;
  const escapedQuote = (hasBackslashEscapes ? "\\" : quote) + quote;
  return text.replace(
    irregularParts(dialect),
    (_, quoted?: string, stray?: string, lineBreak?: string) => {
      if (!stray) return quoted ?? (lineBreak ? "\n" : "");
      strayQuotes.push(stray.trimEnd());
      return quote + stray.trimEnd().replaceAll(quote, escapedQuote) + quote;
    },
  );
}

/** The groups are a properly quoted cell, a cell with a stray quotation mark, and a line break. */
function irregularParts({ separator, quote, hasBackslashEscapes, isMultiline }: Dialect): RegExp {
  const boundary = String.raw`\u{${separator.charCodeAt(0).toString(16)}}\r\n`;
  const padding = separator === " " ? "\ufeff" : " \ufeff";
  const atStart = `(?<![^${boundary}])`;
  const atEnd = `(?![^${boundary}])`;
  const plain = `[^${quote}${hasBackslashEscapes ? String.raw`\\` : ""}${isMultiline ? "" : "\r\n"}]*`;
  const escaped = hasBackslashEscapes ? String.raw`\\[^]` : quote + quote;
  const closing = `${quote}(?=[${padding}]*${atEnd})${isMultiline ? "|$" : ""}`;
  return new RegExp(
    [
      `${atStart}[${padding}]*(${quote}${plain}(?:${escaped}${plain})*(?:${closing}))`,
      `${atStart}[${padding}]*(${quote}[^${boundary}]*)`,
      `${atStart}[${padding}]+`,
      `(?<![${padding}])[${padding}]+${atEnd}`,
      "(\r\n?)",
    ].join("|"),
    "gu",
  );
}
