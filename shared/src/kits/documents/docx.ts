import type { Unzipped } from "fflate";
import mammoth from "mammoth";
import { Refusal } from "../workers/jobs.ts";
import { repack } from "./archive.ts";
import { htmlLines } from "./html.ts";
import type { UnnumberedLine } from "./line.ts";

/** By way of HTML, since mammoth's plain text loses tables and footnotes. */
export async function docxLines(parts: Unzipped): Promise<UnnumberedLine[]> {
  const { value } = await mammoth.convertToHtml(
    { buffer: repack(parts) },
    { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) },
  );
  const lines = await htmlLines(value);
  if (lines.length > 0) return lines.map(({ text }) => ({ text }));
  throw new Refusal(
    "has no text; it is empty or holds only pictures",
    "If it is a scan, ask the user to run it through text recognition (OCR).",
  );
}
