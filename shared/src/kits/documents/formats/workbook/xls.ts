// Reads the Excel format from before 2007 with SheetJS. hucre is not used for it, because it leaves
// out the number formats and the hidden rows, and lets a chart's data overwrite cells.
import { runInNewContext } from "node:vm";
import { type CellObject, CFB, read, utils, type WorkBook, type WorkSheet } from "xlsx";
import { encrypted } from "../../content/errors.ts";
import { NumberFormats } from "./number-format.ts";
import { Worksheet } from "./worksheet.ts";

/** The time limit is this for a small file, and grows by as much for each MiB. */
const PARSE_MS_PER_MIB = 10_000;
const FONT_RECORD = 0x31;
const END_RECORD = 0x0a;
const STRIKE_OUT = 0b1000;
const LOST_FORMATTING =
  "This workbook has struck-out, raised or lowered text, which is read as plain text from an XLS file, so 10⁵ becomes 105. Ask the user to save it as XLSX.";

export function readWorksheets(bytes: Buffer): Worksheet[] {
  const { SheetNames, Sheets, Workbook } = parse(bytes);
  const formats = new NumberFormats(Workbook?.WBProps?.date1904 === true);
  const caveat = hasMeaningfulFont(bytes) ? LOST_FORMATTING : undefined;
  return SheetNames.map((name, index) => {
    const stored = Sheets[name] ?? {};
    const worksheet = new Worksheet(name);
    worksheet.caveat = caveat;
    worksheet.isHidden = Boolean(Workbook?.Sheets?.[index]?.Hidden);
    worksheet.isChart = stored["!type"] === "chart";
    if (!worksheet.isChart) copySheet(stored, worksheet, formats);
    return worksheet;
  });
}

/**
 * `bytes` must be a compound file, so that SheetJS uses its binary parser. The XML parsers of this
 * version have known security faults, and no later version is published on npm.
 */
function parse(bytes: Buffer): WorkBook {
  const run = (): WorkBook => read(bytes, { cellNF: true, cellStyles: true, cellFormula: false });
  const timeout = Math.ceil(PARSE_MS_PER_MIB * (1 + bytes.length / 1024 ** 2));
  try {
    // Some damaged files send SheetJS into an endless loop, which only a script's time limit can end.
    return runInNewContext("run()", { run }, { timeout });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? encrypted() : error;
  }
}

/** SheetJS does not say which cells have which font, so the list of fonts is searched instead. */
function hasMeaningfulFont(bytes: Buffer): boolean {
  const container = CFB.read(bytes, { type: "buffer" });
  const stream = Buffer.from(CFB.find(container, "Workbook")?.content ?? []);
  // Each record has a type and a length of two bytes each. A font's flags and position follow its size.
  for (let at = 0; at + 14 <= stream.length; at += 4 + stream.readUInt16LE(at + 2)) {
    const type = stream.readUInt16LE(at);
    if (type === END_RECORD) return false;
    const isStruck = (stream.readUInt16LE(at + 6) & STRIKE_OUT) !== 0;
    if (type === FONT_RECORD && (isStruck || stream.readUInt16LE(at + 12) !== 0)) return true;
  }
  return false;
}

function copySheet(stored: WorkSheet, worksheet: Worksheet, formats: NumberFormats): void {
  for (const address of Object.keys(stored).filter((key) => !key.startsWith("!"))) {
    const { r: row, c: column } = utils.decode_cell(address);
    const { t: type, v: value, w: shown, z: code, c: comments }: CellObject = stored[address];
    if (type === "e") {
      worksheet.set(row, column, shown ?? "#N/A");
    } else if (typeof value === "number") {
      const format = formats.get(String(code ?? "General"));
      worksheet.set(row, column, format.convert(value), format.details);
    } else {
      worksheet.set(row, column, typeof value === "boolean" ? value : String(value ?? ""));
    }
    for (const { a: author, t: text } of comments ?? []) {
      worksheet.addComment(row, column, author, text);
    }
  }
  for (const { s: start, e: end } of stored["!merges"] ?? []) {
    worksheet.merges.push({ startRow: start.r, startCol: start.c, endRow: end.r, endCol: end.c });
  }
  for (const [row, info] of stored["!rows"]?.entries() ?? []) {
    if (info?.hidden) worksheet.hiddenRows.add(row);
  }
  for (const [column, info] of stored["!cols"]?.entries() ?? []) {
    if (info?.hidden) worksheet.hiddenColumns.add(column);
  }
}
