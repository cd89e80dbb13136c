import Papa from "papaparse";
import { formatBytes } from "../../util/text/format.ts";
import { unreadable } from "./column.ts";
import { readsLikeHeadings } from "./heading-words.ts";
import { NO_SEPARATOR, type Row } from "./table.ts";
import { notTextError } from "./text-file.ts";

/** The comma is last and so loses a tie: it also turns up inside numbers and sentences. */
const SEPARATORS = ["\t", ";", "|", ","];
const SAMPLE_LENGTH = 64 * 1024;
const MAX_ROW_LENGTH = 16 * 1024 ** 2;
/** Excel's way to name the separator. */
const SEPARATOR_LINE = /^"?sep=([^\r\n"])"?(?=[\r\n])/i;

/** How exporters keep Excel from dropping leading zeros: ="01234". */
const TEXT_FORMULA = /^="([^"]*)"$/;

/** The separator that `start` names, or under which most of its rows are equally wide. */
export function separatorOf(start: string): string {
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

/** One heading above values such as `Smith, John`, as opposed to a title above a table. */
function isListWithCommas(start: string): boolean {
  const [heading = "", first = ""] = start.split(/\r\n?|\n/, 2);
  if (!heading || heading.includes(",") || !first || /"|,\s*[-+\p{Sc}]?\d/u.test(start)) {
    return false;
  }
  if (readsLikeHeadings(first.split(",")) || !start.includes(",")) return false;
  // People put a space after such a comma, and a table may have it too, but seldom only two columns.
  return !/,(?! |$)/.test(start) && (readsLikeHeadings([heading]) || first.split(",").length === 2);
}

/** The rows that are not blank, from text that comes in pieces cut anywhere. */
export function* splitRows(
  file: string,
  pieces: Iterable<string>,
  separator: string,
): Generator<Row> {
  let [pending, line, due] = ["", 0, 0];
  const unpaired = (fault: string): Error =>
    unreadable(
      `${file}, after line ${line}`,
      fault,
      "Ask the user to correct the quotation marks there.",
    );

  for (const piece of pieces) {
    if (piece.includes("\0")) throw notTextError(file);
    pending += piece;
    if (pending.length < due) continue;
    if (line === 0) pending = pending.replace(SEPARATOR_LINE, "");
    // A carriage return at the very end may be half of a line break.
    const end = Math.max(pending.lastIndexOf("\n"), pending.slice(0, -1).lastIndexOf("\r")) + 1;
    const split = splitLines(pending.slice(0, end), separator, line);
    yield* split.rows;
    [pending, line] = [split.open + pending.slice(end), split.line];
    // Trying a long row again at every piece would take quadratic time.
    due = Math.min(pending.length * 2, MAX_ROW_LENGTH);
    if (pending.length > MAX_ROW_LENGTH) {
      throw unpaired(
        `a row is longer than ${formatBytes(MAX_ROW_LENGTH)}, or its quotation marks do not pair up`,
      );
    }
  }
  const last = splitLines(pending, separator, line);
  yield* last.rows;
  line = last.line;
  if (last.open) throw unpaired("the quotation marks do not pair up");
}

/** `open` is the text of a last row whose quoted cell has not ended yet. */
function splitLines(
  written: string,
  separator: string,
  linesBefore: number,
): { rows: Row[]; line: number; open: string } {
  const text = regularize(written, separator);
  const hasFormulas = text.includes('="');
  const rows: Row[] = [];
  let [line, start] = [linesBefore, 0];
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
  // The parser keeps `step` alive until a full collection, and with it whatever is left in `rows`.
  return { rows: rows.splice(0), line, open: text.slice(start) };
}

/**
 * Papa Parse, which is many times as fast as the lenient parsers, wants RFC 4180. So this evens out
 * the line breaks, drops the padding around cells, and quotes a cell such as `"Big" Joe`.
 */
function regularize(text: string, separator: string): string {
  const edge = String.raw`\u{${separator.charCodeAt(0).toString(16)}}\r\n`;
  const padding = separator === " " ? "\ufeff" : " \ufeff";
  const [atStart, atEnd] = [`(?<![^${edge}])`, `(?![^${edge}])`];
  const irregular = new RegExp(
    [
      `${atStart}[${padding}]*("[^"]*(?:""[^"]*)*(?:"(?=[${padding}]*${atEnd})|$))`,
      `${atStart}[${padding}]*("[^${edge}]*)`,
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
