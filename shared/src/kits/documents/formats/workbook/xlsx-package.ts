// Prepares an XLSX file for hucre, and reads from it what hucre does not report.
import { posix } from "node:path";
import type { Unzipped } from "fflate";
import { DomUtils, parseDocument } from "htmlparser2";
import { repack, unzipXmlParts } from "../../zip/archive.ts";

/** Excel reads a workbook without these parts, and hucre does not. */
const DEFAULT_PARTS = {
  "[Content_Types].xml": Buffer.from("<Types/>"),
  "_rels/.rels": Buffer.from(
    '<Relationships><Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>',
  ),
};
/** This noncharacter is put after a whole number that is too long for a float, so that it stays text. */
export const EXACT_MARK = "\ufdd0";
const LONG_INTEGER = /(<(?:\w+:)?v>-?\d{16,})(?=<)/g;
const CELL_STYLE = /(<c r="\w+") s="(\d+)"/g;
const ZERO_RESULT = /(<\/f>)<v>0<\/v>/g;
const OTHER_RESULT = /<\/f><v>(?!0<)/;
/** These built-in formats (General, four kinds of number, and text) add no meaning to a value. */
const PLAIN_FORMATS = ["0", "1", "2", "3", "4", "49"];

export interface SheetPart {
  name: string;
  path: string;
  isChart: boolean;
  hasPictures: boolean;
}

export function preparePackage(bytes: Buffer): { archive: Buffer; sheets: SheetPart[] } {
  const parts: Unzipped = { ...DEFAULT_PARTS, ...unzipXmlParts(bytes) };
  const sheets = listSheets(parts);
  const plainStyles = findPlainStyles(parts);
  const [{ fullCalcOnLoad = "" } = {}] = findElements(parts, "xl/workbook.xml", "calcPr");
  for (const { path } of sheets) {
    const part = parts[path];
    if (!part) continue;
    // Latin-1 keeps every byte as it is, whatever the encoding of the XML.
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length)
      .toString("latin1")
      .replace(LONG_INTEGER, `$1&#${EXACT_MARK.charCodeAt(0)};`)
      .replace(CELL_STYLE, (whole, start, style) => (plainStyles.has(style) ? start : whole));
    // A program that cannot calculate saves 0 for every formula, and asks Excel to calculate them.
    const isUncalculated = /^(1|true)$/.test(fullCalcOnLoad) && !OTHER_RESULT.test(xml);
    parts[path] = Buffer.from(isUncalculated ? xml.replace(ZERO_RESULT, "$1") : xml, "latin1");
  }
  return { archive: repack(parts), sheets };
}

/**
 * Finds the styles that change only how a cell looks. They are removed from the cells, because hucre
 * keeps an object for every cell that has a style.
 */
function findPlainStyles(parts: Unzipped): Set<string> {
  const { children } = parseXml(parts, "xl/styles.xml");
  const entriesOf = (list: string): ReturnType<typeof DomUtils.getElementsByTagName> =>
    DomUtils.findAll(({ parent }) => parent?.type === "tag" && parent.name === list, children);
  const isStruck = entriesOf("fonts").map(
    (font) => DomUtils.getElementsByTagName("strike", font).length > 0,
  );
  const customFormats = entriesOf("numFmts").map(({ attribs }) => attribs.numFmtId);
  return new Set(
    entriesOf("cellXfs").flatMap(({ attribs: { numFmtId = "0", fontId = "0" } }, index) =>
      PLAIN_FORMATS.includes(numFmtId) &&
      !customFormats.includes(numFmtId) &&
      !isStruck[Number(fontId)]
        ? String(index)
        : [],
    ),
  );
}

/** Lists the sheets in order. hucre fails on a sheet that is no worksheet, so those must be known first. */
function listSheets(parts: Unzipped): SheetPart[] {
  const relations = findElements(parts, "xl/_rels/workbook.xml.rels", "Relationship");
  return findElements(parts, "xl/workbook.xml", "sheet").map((attributes) => {
    const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
    const { Target = "", Type = "" } = relations.find(({ Id }) => Id === id) ?? {};
    const path = posix.resolve("/xl", Target).slice(1);
    const isChart = !Type.endsWith("/worksheet");
    return { name: attributes.name ?? "", path, isChart, hasPictures: hasPictures(parts, path) };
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
  const { children } = parseXml(parts, path);
  return DomUtils.findAll(({ name }) => name.split(":").at(-1) === tag, children).map(
    ({ attribs }) => attribs,
  );
}

function parseXml(parts: Unzipped, path: string): ReturnType<typeof parseDocument> {
  return parseDocument(new TextDecoder().decode(parts[path]), { xmlMode: true });
}
