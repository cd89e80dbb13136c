// Reads XLSX with hucre.
import { posix } from "node:path";
import type { Unzipped } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import type { Cell, Sheet, CellValue as StoredValue, Workbook } from "hucre";
import { parseCellRef, readXlsx } from "hucre/xlsx";
import { repack, unzipXmlParts } from "../../zip/archive.ts";
import { DAY_MS, FALSE_LEAP_DAY, NumberFormats } from "./number-format.ts";
import { type CellDetails, type CellValue, markUp, Worksheet } from "./worksheet.ts";

/** Excel reads a workbook without these parts, and hucre does not. */
const DEFAULT_PARTS = {
  "[Content_Types].xml": Buffer.from("<Types/>"),
  "_rels/.rels": Buffer.from(
    '<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>',
  ),
};
/** This noncharacter is put after a whole number that is too long for a float, so that it stays text. */
const EXACT_MARK = "\ufdd0";
const LONG_INTEGER = /(<(?:\w+:)?v>-?\d{16,})(?=<)/g;

export async function readWorksheets(bytes: Buffer): Promise<Worksheet[]> {
  const parts: Unzipped = { ...DEFAULT_PARTS, ...unzipXmlParts(bytes) };
  const sheets = listSheets(parts);
  const pictures = new Set(
    sheets.filter(({ path }) => hasPictures(parts, path)).map(({ name }) => name),
  );
  for (const { path } of sheets) markLongIntegers(parts, path);
  const workbook = await readXlsx(repack(parts), {
    readStyles: true,
    sheets: ({ name }) => !sheets.find((sheet) => sheet.name === name)?.isChart,
  });

  const formats = new NumberFormats(workbook.dateSystem === "1904");
  return sheets.map(({ name, isChart }, index) => {
    const position = sheets.slice(0, index).filter((sheet) => !sheet.isChart).length;
    const stored = isChart ? undefined : workbook.sheets[position];
    const worksheet = new Worksheet(stored?.name ?? name);
    worksheet.isChart = isChart;
    if (stored) {
      copyCells(stored, worksheet, formats, workbook);
      copyLayout(stored, worksheet, workbook);
    }
    if (pictures.has(name))
      worksheet.annotations.push({
        row: -1,
        column: -1,
        text: "This sheet has pictures, which are not shown",
      });
    return worksheet;
  });
}

/** Lists the sheets in order. hucre fails on a sheet that is no worksheet, so those must be known first. */
function listSheets(parts: Unzipped): Array<{ name: string; path: string; isChart: boolean }> {
  const relations = findElements(parts, "xl/_rels/workbook.xml.rels", "Relationship");
  return findElements(parts, "xl/workbook.xml", "sheet").map((attributes) => {
    const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
    const { Target = "", Type = "" } = relations.find(({ Id }) => Id === id) ?? {};
    const path = posix.resolve("/xl", Target).slice(1);
    return { name: attributes.name ?? "", path, isChart: !Type.endsWith("/worksheet") };
  });
}

/** hucre lists a picture only if it gets the picture's bytes, and those are never unpacked. */
function hasPictures(parts: Unzipped, sheetPath: string): boolean {
  const targets = (path: string, type: string): string[] =>
    findElements(parts, `${posix.dirname(path)}/_rels/${posix.basename(path)}.rels`, "Relationship")
      .filter(({ Type }) => Type?.endsWith(type))
      .map(({ Target = "" }) => posix.resolve("/", posix.dirname(path), Target).slice(1));
  return targets(sheetPath, "/drawing").some((drawing) => targets(drawing, "/image").length > 0);
}

function findElements(parts: Unzipped, path: string, tag: string): Array<Record<string, string>> {
  const { children } = parseDocument(new TextDecoder().decode(parts[path]), { xmlMode: true });
  return DomUtils.findAll(({ name }) => name.split(":").at(-1) === tag, children).map(
    ({ attribs }) => attribs,
  );
}

function markLongIntegers(parts: Unzipped, path: string): void {
  const part = parts[path];
  const xml = part ? Buffer.from(part.buffer, part.byteOffset, part.length).toString("latin1") : "";
  if (xml.search(LONG_INTEGER) < 0) return;
  parts[path] = Buffer.from(
    xml.replace(LONG_INTEGER, `$1&#${EXACT_MARK.charCodeAt(0)};`),
    "latin1",
  );
}

function copyCells(
  stored: Sheet,
  worksheet: Worksheet,
  formats: NumberFormats,
  { dateSystem }: Workbook,
): void {
  for (const [row, values] of stored.rows.entries()) {
    // `splice` and `delete` free each cell once it is copied, as millions of cells take much memory.
    for (const [column, value] of values.splice(0).entries()) {
      const cell = stored.cells?.get(`${row},${column}`);
      if (!cell && value === null) continue;
      // hucre makes dates by rules of its own. They become numbers again, so that numfmt decides.
      const number = value instanceof Date ? toSerial(value, dateSystem === "1904") : value;
      const format = formats.get(
        cell?.style?.numFmt ?? (value instanceof Date ? "yyyy-mm-dd" : "General"),
      );
      const isNumber = typeof number === "number";
      worksheet.set(
        row,
        column,
        isNumber ? format.convert(number) : toValue(number, cell),
        withCellDetails(isNumber ? format.details : undefined, cell),
      );
      if (cell && !cell.comment) stored.cells?.delete(`${row},${column}`);
    }
  }
}

function toSerial(date: Date, is1904: boolean): number | string {
  // The number is too large for a date, and hucre has lost it. Excel shows such a cell in this way.
  if (Number.isNaN(date.getTime())) return "########";
  if (is1904) return (date.getTime() - Date.UTC(1904, 0, 1)) / DAY_MS;
  const days = (date.getTime() - Date.UTC(1899, 11, 31)) / DAY_MS;
  return days < FALSE_LEAP_DAY ? days : days + 1;
}

function toValue(value: Exclude<StoredValue, Date | number>, cell: Cell | undefined): CellValue {
  if (cell?.richText) {
    return cell.richText
      .map(({ text, font }) => markUp(text, font?.vertAlign, font?.strikethrough === true))
      .join("");
  }
  if (typeof value !== "string" || !value.endsWith(EXACT_MARK)) return value ?? "";
  const digits = value.slice(0, -1);
  // A formula that gives text can have such digits too. hucre gives it no `formulaResult`.
  const isText = cell?.formula !== undefined && cell.formulaResult === undefined;
  return isText || !/^-?\d+$/.test(digits) ? digits : BigInt(digits);
}

function withCellDetails(
  details: CellDetails | undefined,
  cell: Cell | undefined,
): CellDetails | undefined {
  if (cell?.formula !== undefined && cell.value === null) return { isUncalculated: true };
  // Rich text has its own marks for the parts that are struck out.
  return cell?.style?.font?.strikethrough && !cell.richText
    ? { ...details, isStruck: true }
    : details;
}

function copyLayout(stored: Sheet, worksheet: Worksheet, { persons }: Workbook): void {
  worksheet.isHidden = Boolean(stored.hidden || stored.veryHidden);
  for (const merge of stored.merges ?? []) worksheet.merges.push(merge);
  for (const [row, { hidden, height }] of stored.rowDefs ?? []) {
    if (hidden || height === 0) worksheet.hiddenRows.add(row);
  }
  for (const [column, definition] of stored.columns?.entries() ?? []) {
    if (definition?.hidden || definition?.width === 0) worksheet.hiddenColumns.add(column);
  }

  const threaded = new Set<string>();
  for (const { ref = "A1", personId, text } of stored.threadedComments ?? []) {
    const { row, col } = parseCellRef(ref);
    threaded.add(`${row},${col}`);
    worksheet.addComment(row, col, persons?.find(({ id }) => id === personId)?.displayName, text);
  }
  for (const [key, { comment }] of stored.cells ?? []) {
    const [row = 0, column = 0] = key.split(",").map(Number);
    // Excel saves a copy of each threaded comment as a plain one, for its older versions.
    if (comment && !threaded.has(key))
      worksheet.addComment(row, column, comment.author, comment.text);
  }
  for (const { anchor, text } of stored.textBoxes ?? []) {
    worksheet.annotations.push({
      row: anchor.from.row,
      column: anchor.from.col,
      text: `Text box: ${text}`,
    });
  }
  for (const { anchor, title } of stored.charts ?? []) {
    const { row = -1, col = -1 } = anchor?.from ?? {};
    worksheet.annotations.push({
      row,
      column: col,
      text: `Chart, not shown${title ? `: ${title}` : ""}`,
    });
  }
}
