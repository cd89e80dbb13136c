import { type Unzipped, unzipSync, zipSync } from "fflate";
import { formatBytes } from "../text/format.ts";
import { LimitError, Refusal } from "../workers/jobs.ts";
import type { UnnumberedLine } from "./line.ts";

const MAX_UNPACKED_BYTES = 128 * 1024 ** 2;

export async function* officeLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  const parts = xmlPartsOf(bytes);
  const names = Object.keys(parts);
  // The parsers unpack without a limit, so they get an archive in which nothing is compressed.
  const archive = Buffer.from(zipSync(parts, { level: 0 }).buffer);
  if (names.some((name) => name.startsWith("word/"))) {
    yield* await (await import("./docx.ts")).docxLines(archive);
  } else if (names.includes("xl/workbook.xml")) {
    yield* (await import("./xlsx.ts")).xlsxLines(archive);
  } else {
    throw new Refusal("is a ZIP archive, but neither DOCX nor XLSX", "Ask the user what it is.");
  }
}

/** A part never unpacks to more than the size that it declares. */
function xmlPartsOf(bytes: Buffer): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, size, originalSize }): boolean {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total <= MAX_UNPACKED_BYTES) return true;
      throw new LimitError(`unpacks to more than ${formatBytes(MAX_UNPACKED_BYTES)}`);
    },
  });
}
