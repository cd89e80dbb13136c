import { ToolError } from "@org/mcp-shared";
import type { Batch, Cell, Column } from "../sources/engine.ts";
import { isNumeral } from "./format.ts";

export const MAIN_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/** Excel's own limits. */
const [MAX_ROWS, MAX_TEXT_LENGTH, MAX_DIGITS] = [1_048_576, 32_767, 15];
/** Before March 1900, Excel's calendar is a day out. */
const DATE = /^(19(?!00)|[2-9]\d)\d\d-\d\d-\d\d( \d\d:\d\d:\d\d)?$/;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_MS = 86_400_000;
/** What XML cannot hold or would alter, and text that looks like the escape for it. */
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

/** A worksheet's XML. Text is written inline, so that nothing is held back and none is a formula. */
export async function* worksheet(
  batches: AsyncIterable<Batch>,
  notes: Set<string>,
): AsyncGenerator<string> {
  let count = 0;
  const rowOf = (cells: string[]): string => {
    if (++count > MAX_ROWS) throw tooLarge(`${MAX_ROWS} rows`);
    const placed = cells.map(
      (cell, index) => cell && `<c r="${lettersOf(index)}${count}"${cell}</c>`,
    );
    return `<row r="${count}">${placed.join("")}</row>`;
  };
  for await (const { columns, rows } of batches) {
    if (count === 0) {
      yield opening({ columns, rows }) +
        rowOf(columns.map(({ name }) => ` s="${STYLE.heading}"${textCell(name)}`));
    }
    yield rows
      .map((row) => rowOf(row.map((cell, index) => cellOf(cell, columns[index], notes))))
      .join("");
  }
  yield "</sheetData></worksheet>";
}

/** The header stays in view, and the columns are wide enough for the first rows. */
function opening({ columns, rows }: Batch): string {
  const widths = columns.map(({ name }, index) => {
    const longest = Math.max(name.length, ...rows.map((row) => String(row[index] ?? "").length));
    return `<col min="${index + 1}" max="${index + 1}" width="${Math.min(longest + 3, 60)}" customWidth="1"/>`;
  });
  const frozen =
    '<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView>';
  return `<worksheet xmlns="${MAIN_NAMESPACE}"><sheetViews>${frozen}</sheetViews><cols>${widths.join("")}</cols><sheetData>`;
}

/** A cell's further attributes and its content. */
function cellOf(cell: Cell, column: Column | undefined, notes: Set<string>): string {
  if (cell === null) return "";
  if (typeof cell === "boolean") return ` t="b"><v>${Number(cell)}</v>`;
  const text = String(cell);
  if (typeof cell === "number" && !(Number.isSafeInteger(cell) && Math.abs(cell) >= 1e15)) {
    return `><v>${text}</v>`;
  }
  if (isNumeral(text, typeof cell === "number" || column?.numeric)) {
    if (text.replace(/\D/g, "").replace(/^0+|0+$/g, "").length <= MAX_DIGITS) {
      return `><v>${text}</v>`;
    }
    notes.add(
      `Numbers of more than ${MAX_DIGITS} digits are text, since a spreadsheet would round them.`,
    );
  }
  if (DATE.test(text) && /date|time/i.test(column?.type ?? "")) {
    const time = Date.parse(`${text.replace(" ", "T")}${text.includes(":") ? "Z" : ""}`);
    // The parser would move 30 February into March.
    if (time && new Date(time).toISOString().startsWith(text.slice(0, 10))) {
      return ` s="${text.includes(":") ? STYLE.time : STYLE.date}"><v>${(time - DAY_ZERO) / DAY_MS}</v>`;
    }
  }
  return textCell(text);
}

function textCell(text: string): string {
  if (text.length > MAX_TEXT_LENGTH) throw tooLarge(`${MAX_TEXT_LENGTH} characters in a cell`);
  const escaped = text
    .replace(
      UNWRITABLE,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`,
    )
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  return ` t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is>`;
}

function lettersOf(index: number): string {
  return (
    (index < 26 ? "" : lettersOf(Math.floor(index / 26) - 1)) +
    String.fromCharCode(65 + (index % 26))
  );
}

function tooLarge(limit: string): ToolError {
  return new ToolError("too_large", `XLSX holds ${limit} at most.`, {
    hint: "Export to .csv or .jsonl, or select less.",
  });
}
