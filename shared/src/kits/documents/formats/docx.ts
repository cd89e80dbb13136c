import mammoth from "mammoth";
import { UnsupportedInputError } from "../../workers/jobs.ts";
import type { UnnumberedLine } from "../content/line.ts";
import { repack, unzipXmlParts } from "../zip/archive.ts";
import { htmlLines } from "./html.ts";

/** Converts the document to HTML first, because mammoth's plain text loses tables and footnotes. */
export async function* readLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  const { value } = await mammoth.convertToHtml(
    { buffer: repack(unzipXmlParts(bytes)) },
    { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) },
  );
  const lines = await htmlLines(value);
  if (lines.length === 0) {
    throw new UnsupportedInputError(
      "has no text; it is empty or holds only pictures",
      "If it is a scan, ask the user to run it through text recognition (OCR).",
    );
  }
  for (const { text } of lines) yield { text };
}
