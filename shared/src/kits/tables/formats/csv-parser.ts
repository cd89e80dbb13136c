import Papa from "papaparse";
import { formatBytes } from "../../../util/text/format.ts";
import { unreadableFileError } from "../cells/column.ts";
import { NO_SEPARATOR, type Row } from "../cells/table.ts";
import { readsLikeHeadings } from "../layout/heading-words.ts";
import { notTextError } from "./text-file.ts";

/**
 * The comma is last so that it loses a tie, because commas also occur inside numbers and sentences.
 */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 64 * 1024;
const MAX_ROW_LENGTH = 16 * 1024 ** 2;
/** Matches Excel's first line that names the separator, such as `sep=;`. */
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?(?=[\r\n])/i;

/** Matches `="01234"`, which exporters write to keep Excel from dropping leading zeros. */
const TEXT_FORMULA = /^="([^"]*)"$/;

/**
 * Returns the separator that `start` names, or else the separator that gives the most rows of equal
 * width.
 */
export function detectSeparator(start: string): string {
  const named = SEPARATOR_LINE.exec(start)?.[1];
  if (named) return named;
  let best = { separator: ",", rows: 0 };
  for (const separator of SEPARATORS) {
    const rowsByWidth = new Map<number, number>();
    for (const { cells } of splitLines(start.slice(0, SAMPLE_LENGTH), separator, 0).rows) {
      const rows = (rowsByWidth.get(cells.length) ?? 0) + 1;
      rowsByWidth.set(cells.length, rows);
      if (cells.length > 1 && rows > best.rows) best = { separator, rows };
    }
  }
  return best.separator === "," && isListWithCommas(start) ? NO_SEPARATOR : best.separator;
}

/**
 * Whether the text is one heading above values such as `Smith, John`, and not a title above a
 * table.
 */
function isListWithCommas(start: string): boolean {
  const [heading = "", first = ""] = start.split(/\r\n?|\n/, 2);
  if (!heading || heading.includes(",") || !first || /"|,\s*[-+\p{Sc}]?\d/u.test(start)) {
    return false;
  }
  if (readsLikeHeadings(first.split(",")) || !start.includes(",")) return false;
  // In such a list, every comma is followed by a space. A table may be written that way too, but
  // then it seldom has only two columns.
  return !/,(?! |$)/.test(start) && (readsLikeHeadings([heading]) || first.split(",").length === 2);
}

/** Parses text into rows, and skips the blank rows. The chunks may be cut anywhere. */
export function* splitRows(
  file: string,
  chunks: Iterable<string>,
  separator: string,
): Generator<Row> {
  let pending = "";
  let line = 0;
  let nextAttemptLength = 0;
  const quotingError = (reason: string): Error =>
    unreadableFileError(
      `${file}, after line ${line}`,
      reason,
      "Ask the user to correct the quotation marks there.",
    );

  for (const chunk of chunks) {
    if (chunk.includes("\0")) throw notTextError(file);
    pending += chunk;
    if (pending.length < nextAttemptLength) continue;
    if (line === 0) pending = pending.replace(SEPARATOR_LINE, "");
    // A carriage return at the very end may be half of a line break.
    const end = Math.max(pending.lastIndexOf("\n"), pending.slice(0, -1).lastIndexOf("\r")) + 1;
    const split = splitLines(pending.slice(0, end), separator, line);
    yield* split.rows;
    pending = split.unfinished + pending.slice(end);
    line = split.line;
    // The next attempt waits until the text has doubled. Parsing a long row again at every chunk
    // would take quadratic time.
    nextAttemptLength = Math.min(pending.length * 2, MAX_ROW_LENGTH);
    if (pending.length > MAX_ROW_LENGTH) {
      throw quotingError(
        `a row is longer than ${formatBytes(MAX_ROW_LENGTH)}, or its quotation marks do not pair up`,
      );
    }
  }
  const last = splitLines(pending, separator, line);
  yield* last.rows;
  line = last.line;
  if (last.unfinished) throw quotingError("the quotation marks do not pair up");
}

/**
 * Parses whole lines. `unfinished` is the text of a last row whose quoted cell has not ended yet.
 */
function splitLines(
  raw: string,
  separator: string,
  linesBefore: number,
): { rows: Row[]; line: number; unfinished: string } {
  const text = toRfc4180(raw, separator);
  const hasFormulas = text.includes('="');
  const rows: Row[] = [];
  let line = linesBefore;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    step({ data: cells, errors, meta: { cursor } }): void {
      if (errors.length > 0 || cursor <= start) return;
      do {
        line += 1;
        start = text.indexOf("\n", start) + 1 || text.length;
      } while (start < cursor);
      if (cells.every((cell) => cell.trim() === "")) return;
      rows.push({
        line,
        cells: hasFormulas ? cells.map((cell) => cell.replace(TEXT_FORMULA, "$1")) : cells,
      });
    },
  });
  // Papa Parse keeps `step`, and with it `rows`, alive until a full garbage collection. Emptying
  // the array frees the rows sooner.
  return { rows: rows.splice(0), line, unfinished: text.slice(start) };
}

/**
 * Rewrites text as RFC 4180, which Papa Parse needs. Papa Parse is used because it is many times as
 * fast as the lenient parsers. The function unifies the line breaks, removes the padding around
 * cells, and quotes a cell such as `"Big" Joe`.
 */
function toRfc4180(text: string, separator: string): string {
  const boundary = String.raw`\u{${separator.charCodeAt(0).toString(16)}}\r\n`;
  const padding = separator === " " ? "\ufeff" : " \ufeff";
  const atStart = `(?<![^${boundary}])`;
  const atEnd = `(?![^${boundary}])`;
  const irregular = new RegExp(
    [
      `${atStart}[${padding}]*("[^"]*(?:""[^"]*)*(?:"(?=[${padding}]*${atEnd})|$))`,
      `${atStart}[${padding}]*("[^${boundary}]*)`,
      `${atStart}[${padding}]+`,
      `(?<![${padding}])[${padding}]+${atEnd}`,
      "(\r\n?)",
    ].join("|"),
    "gu",
  );
  return text.replace(irregular, (_, quoted?: string, stray?: string, lineBreak?: string) => {
    if (stray) return `"${stray.trimEnd().replaceAll('"', '""')}"`;
    return quoted ?? (lineBreak ? "\n" : "");
  });
}
