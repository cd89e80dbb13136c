import { LimitError, UnsupportedInputError } from "../../../workers/jobs.ts";
import { detectContainer } from "../../content/container.ts";
import { damaged, encrypted } from "../../content/errors.ts";
import { listXmlParts } from "../../zip/archive.ts";
import type { Worksheet } from "./worksheet.ts";

/**
 * Reads the sheets of an XLSX, XLS or ODS file, which are told apart by content. Throws an
 * `UnsupportedInputError` or a `LimitError`.
 */
export async function readWorkbook(bytes: Buffer): Promise<Worksheet[]> {
  try {
    const { readWorksheets } = await loadReader(bytes);
    return await readWorksheets(bytes);
  } catch (error) {
    if (error instanceof UnsupportedInputError || error instanceof LimitError) throw error;
    if (/over the \d+ limit/.test(String(error))) {
      throw new LimitError("has a sheet that spans more than 20 million cells");
    }
    throw damaged("it is cut short, or its content does not follow the format of a workbook");
  }
}

function loadReader(
  bytes: Buffer,
): Promise<{ readWorksheets(bytes: Buffer): Worksheet[] | Promise<Worksheet[]> }> {
  if (detectContainer(bytes) === "compound") {
    if (bytes.includes("EncryptedPackage", 0, "utf16le")) throw encrypted();
    return import("./xls.ts");
  }
  const parts = listXmlParts(bytes);
  if (parts.includes("xl/workbook.xml")) return import("./xlsx.ts");
  if (parts.includes("content.xml")) return import("./ods.ts");
  throw new UnsupportedInputError(
    "is a ZIP archive, but no XLSX or ODS workbook",
    "Ask the user to save it as XLSX or CSV.",
  );
}
