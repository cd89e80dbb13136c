import { ToolError } from "@org/mcp-shared";
import type { Batch, Cell, Column } from "../sql/cells.ts";
import { isNumericString } from "./format.ts";

export const MAIN_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

// These three limits are Excel's own.
const MAX_ROWS = 1_048_576;
const MAX_TEXT_LENGTH = 32_767;
const MAX_DIGITS = 15;
/** Matches dates from 1901 on, because Excel's calendar is wrong by a day before March 1900. */
const DATE = /^(19(?!00)|[2-9]\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?$/;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;
/**
 * Matches the characters that XML cannot hold or would alter, and text that looks like their
 * escape.
 */
const UNWRITABLE = /[^\t\n -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]|_(?=x[\da-f]{4}_)/giu;

const STYLE = { heading: 1, date: 2, time: 3 };
export const STYLES: string = `<styleSheet xmlns="${MAIN_NAMESPACE}">
<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf/><xf fontId="1" applyFont="1"/><xf numFmtId="164" applyNumberFormat="1"/><xf numFmtId="165" applyNumberFormat="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/**
 * Streams a worksheet's XML. Text is written inline, so it needs no buffering and is never a
 * formula.
 */
export async function* worksheet(
  batches: AsyncIterable<Batch>,
  notes: Set<string>,
): AsyncGenerator<string> {
  let count = 0;
  const rowXml = (cells: string[]): string => {
    if (++count > MAX_ROWS) throw tooLargeError(`${MAX_ROWS} rows`);
    const elements = cells.map(
      (cell, index) => cell && `<c r="${columnLetters(index)}${count}"${cell}</c>`,
    );
    return `<row r="${count}">${elements.join("")}</row>`;
  };
  for await (const { columns, rows } of batches) {
    if (count === 0) {
      yield sheetStart({ columns, rows }) +
        rowXml(columns.map(({ name }) => ` s="${STYLE.heading}"${textCell(name)}`));
    }
    yield rows
      .map((row) => rowXml(row.map((cell, index) => cellXml(cell, columns[index], notes))))
      .join("");
  }
  yield "</sheetData></worksheet>";
}

/** Starts the sheet with a frozen header row, and with columns wide enough for the first rows. */
function sheetStart({ columns, rows }: Batch): string {
  const widths = columns.map(({ name }, index) => {
    const longest = Math.max(name.length, ...rows.map((row) => String(row[index] ?? "").length));
    return `<col min="${index + 1}" max="${index + 1}" width="${Math.min(longest + 3, 60)}" customWidth="1"/>`;
  });
  const frozen =
    '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView>';
  return `<worksheet xmlns="${MAIN_NAMESPACE}"><sheetViews>${frozen}</sheetViews><cols>${widths.join("")}</cols><sheetData>`;
}

/**
 * Returns the part of a `<c>` element after its reference: the other attributes and the content.
 */
function cellXml(cell: Cell, column: Column | undefined, notes: Set<string>): string {
  if (cell === null) return "";
  if (typeof cell === "boolean") return ` t="b"><v>${Number(cell)}</v>`;
  const text = String(cell);
  if (typeof cell === "number" && !(Number.isSafeInteger(cell) && Math.abs(cell) >= 1e15)) {
    return `><v>${text}</v>`;
  }
  if (isNumericString(text, typeof cell === "number" || column?.numeric)) {
    if (text.replace(/\D/g, "").replace(/^0+|0+$/g, "").length <= MAX_DIGITS) {
      return `><v>${text}</v>`;
    }
    notes.add(
      `Numbers of more than ${MAX_DIGITS} digits are text, since a spreadsheet would round them.`,
    );
  }
  if (DATE.test(text) && /date|time/i.test(column?.type ?? "")) {
    const time = Date.parse(`${text.replace(" ", "T")}${text.includes(":") ? "Z" : ""}`);
    // Date.parse would turn 30 February into a day in March, so the result is checked.
    if (time && new Date(time).toISOString().startsWith(text.slice(0, 10))) {
      return ` s="${text.includes(":") ? STYLE.time : STYLE.date}"><v>${(time - EXCEL_EPOCH) / DAY_MS}</v>`;
    }
  }
  return textCell(text);
}

function textCell(text: string): string {
  if (text.length > MAX_TEXT_LENGTH) throw tooLargeError(`${MAX_TEXT_LENGTH} characters in a cell`);
  const escaped = text
    .replace(
      UNWRITABLE,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return ` t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is>`;
}

function columnLetters(index: number): string {
  return (
    (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) +
    String.fromCharCode(65 + (index % 26))
  );
}

function tooLargeError(limit: string): ToolError {
  return new ToolError("too_large", `XLSX holds ${limit} at most.`, {
    hint: "Export to .csv or .jsonl, or select less.",
  });
}
