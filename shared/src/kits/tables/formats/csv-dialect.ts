// Finds out from the start of a file how it separates and quotes its cells.
import { isNumber } from "../cells/numbers.ts";
import { NO_SEPARATOR, type Row } from "../cells/table.ts";
import { readsLikeHeadings } from "../layout/heading-words.ts";
import { type Dialect, parseLines, standardDialect } from "./csv-syntax.ts";

/** The comma is last so that it loses a tie, because commas also occur in numbers and sentences. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 64 * 1024;
/** Matches Excel's first line that names the separator, such as `sep=;`. */
export const SEPARATOR_LINE: RegExp = /^"?sep=([^\r\n"])"?(?=[\r\n])/i;

export function detectDialect(start: string): Dialect {
  const sample = start.slice(0, SAMPLE_LENGTH);
  const standard = standardDialect(SEPARATOR_LINE.exec(sample)?.[1] ?? detectSeparator(sample));
  const candidates = [
    sample.includes('\\"') && { ...standard, hasBackslashEscapes: true },
    usesSingleQuotes(sample, standard) && { ...standard, quote: "'" as const },
  ];
  const other = candidates.find((dialect) => dialect && fitsBetter(sample, dialect, standard));
  if (other) return other;
  const { rows, unfinished } = parseLines(sample, standard, 0);
  // A cell that is still open where the sample is cut may well end later.
  const openRow = start.length < SAMPLE_LENGTH && unfinished && [unfinished];
  const width = rows[0]?.cells.length ?? 0;
  const swallows = [...rows.map(({ cells }) => cells), ...(openRow ? [openRow] : [])].some(
    (cells) => judgeSwallowedRows(cells, width, standard.separator) === "certain",
  );
  return swallows ? { ...standard, isMultiline: false } : standard;
}

/**
 * Judges whether a row of several lines is really several rows, joined by two stray quotation
 * marks. That is likely if each line has as many cells as the table. It is certain if one column
 * also has a number in every line, or if the separator is a tab, which values hardly ever hold.
 */
export function judgeSwallowedRows(
  cells: string[],
  width: number,
  separator: string,
): "certain" | "likely" | undefined {
  if (width < 2 || !cells.some((cell) => cell.includes("\n"))) return undefined;
  const lines = cells.join(separator).split(/\r?\n/).filter(Boolean);
  const rows = lines.map((line) => line.split(separator));
  if (rows.length < 2 || rows.some((row) => row.length !== width)) return undefined;
  if (rows.some((row) => row.every((cell) => cell.trim() === ""))) return undefined;
  const hasNumberColumn = rows[0]?.some((_, column) =>
    rows.every((row) => isNumber(row[column] ?? "")),
  );
  const isFilled = rows.every((row) => row.every((cell) => cell.trim() !== ""));
  return hasNumberColumn || (separator === "\t" && isFilled) ? "certain" : "likely";
}

/** Returns the separator that gives the most rows of equal width. */
function detectSeparator(sample: string): string {
  let best = { separator: ",", rows: 0 };
  for (const separator of SEPARATORS) {
    const rows = countEqualRows(parseLines(sample, standardDialect(separator), 0).rows);
    if (rows > best.rows) best = { separator, rows };
  }
  return best.separator === "," && isListWithCommas(sample) ? NO_SEPARATOR : best.separator;
}

/** Counts the rows that have the most common width, among the widths above 1. */
function countEqualRows(rows: Row[]): number {
  const rowsByWidth = new Map<number, number>();
  for (const { cells } of rows) {
    if (cells.length > 1) rowsByWidth.set(cells.length, (rowsByWidth.get(cells.length) ?? 0) + 1);
  }
  return Math.max(0, ...rowsByWidth.values());
}

/** Whether the text is one heading above values such as `Smith, John`, and not a title above a table. */
function isListWithCommas(sample: string): boolean {
  const [heading = "", first = ""] = sample.split(/\r\n?|\n/, 2);
  if (!heading || heading.includes(",") || !first || /"|,\s*[-+\p{Sc}]?\d/u.test(sample)) {
    return false;
  }
  if (readsLikeHeadings(first.split(",")) || !sample.includes(",")) return false;
  // In such a list, every comma is followed by a space. A table may be written that way too, but
  // then it seldom has only two columns.
  return (
    !/,(?! |$)/.test(sample) && (readsLikeHeadings([heading]) || first.split(",").length === 2)
  );
}

/** Whether most rows have a cell that starts with `'`, and no cell starts with `"`. */
function usesSingleQuotes(sample: string, { separator }: Dialect): boolean {
  if (!sample.includes("'")) return false;
  const rows = sample
    .split(/[\r\n]+/)
    .filter(Boolean)
    .map((line) => line.split(separator));
  const countStarting = (mark: string): number =>
    rows.filter((cells) => cells.some((cell) => cell.trimStart().startsWith(mark))).length;
  if (countStarting('"') > 0) return false;
  const quoted = countStarting("'");
  // Some programs quote only the cells that hold the separator. Those rows then seem too wide.
  const isRagged = new Set(rows.map((cells) => cells.length)).size > 1;
  return quoted >= rows.length / 2 || (quoted > 0 && isRagged);
}

function fitsBetter(sample: string, dialect: Dialect, standard: Dialect): boolean {
  const score = (candidate: Dialect): number => {
    const { rows, strayQuotes } = parseLines(sample, candidate, 0);
    return countEqualRows(rows) - strayQuotes.length;
  };
  // Single quotation marks are valid text in the standard dialect too, so they win a tie.
  return dialect.quote === "'"
    ? score(dialect) >= score(standard)
    : score(dialect) > score(standard);
}
