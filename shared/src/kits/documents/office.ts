import { Refusal } from "../workers/jobs.ts";
import { xmlPartsOf } from "./archive.ts";
import type { UnnumberedLine } from "./line.ts";

export async function* officeLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  const parts = xmlPartsOf(bytes);
  const names = Object.keys(parts);
  if (names.some((name) => name.startsWith("word/"))) {
    yield* await (await import("./docx.ts")).docxLines(parts);
  } else if (names.includes("xl/workbook.xml")) {
    yield* (await import("./xlsx.ts")).xlsxLines(parts);
  } else {
    throw new Refusal("is a ZIP archive, but neither DOCX nor XLSX", "Ask the user what it is.");
  }
}
