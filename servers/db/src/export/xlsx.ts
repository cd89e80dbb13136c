import { PassThrough, Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { Format } from "./format.ts";
import { MAIN_NAMESPACE, STYLES, worksheet } from "./worksheet.ts";

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const TYPE = "application/vnd.openxmlformats";

const FIXED_PARTS = {
  "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types">
    <Default Extension="rels" ContentType="${TYPE}-package.relationships+xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}-officedocument.spreadsheetml.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}-officedocument.spreadsheetml.styles+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}-officedocument.spreadsheetml.worksheet+xml"/>
  </Types>`,
  "_rels/.rels": `<Relationships xmlns="${PACKAGE}/relationships">
    <Relationship Id="rId1" Type="${RELATION}/officeDocument" Target="xl/workbook.xml"/>
  </Relationships>`,
  "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${PACKAGE}/relationships">
    <Relationship Id="rId1" Type="${RELATION}/worksheet" Target="worksheets/sheet1.xml"/>
    <Relationship Id="rId2" Type="${RELATION}/styles" Target="styles.xml"/>
  </Relationships>`,
  "xl/workbook.xml": `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATION}">
    <bookViews><workbookView/></bookViews>
    <sheets><sheet name="Result" sheetId="1" r:id="rId1"/></sheets>
  </workbook>`,
  "xl/styles.xml": STYLES,
};

/** Streams a workbook of one sheet. The maintained XLSX libraries would hold all rows in memory. */
export const xlsx: Format = async function* (batches, notes): AsyncGenerator<Buffer> {
  const zip = new ZipFile();
  const archive = zip.outputStream.pipe(new PassThrough());
  const sheet = Readable.from(worksheet(batches, notes), { objectMode: false });
  sheet.on("error", (error) => archive.destroy(error));
  for (const [name, xml] of Object.entries(FIXED_PARTS)) zip.addBuffer(Buffer.from(xml), name);
  zip.addReadStream(sheet, "xl/worksheets/sheet1.xml", { compressionLevel: 3 });
  zip.end();
  try {
    yield* archive;
  } finally {
    sheet.destroy();
  }
};
