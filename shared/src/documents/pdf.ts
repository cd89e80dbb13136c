import { getDocumentProxy } from "unpdf";
import { Refusal } from "../workers/jobs.ts";
import type { UnnumberedLine } from "./line.ts";

export async function* pdfLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  // PDF.js refuses a Buffer, and prints its warnings unless told not to.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(explainLock);
  try {
    let hasText = false;
    for (let page = 1; page <= pdf.numPages; page++) {
      const source = await pdf.getPage(page);
      const { items } = await source.getTextContent();
      source.cleanup();
      const text = items
        .map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : ""))
        .join("")
        .trim();
      yield { text: `[Page ${page}${text ? "" : ": no text"}]`, page, isMark: true };
      if (!text) continue;
      hasText = true;
      for (const line of text.split(/\r\n?|\n/)) yield { text: line, page };
    }
    if (hasText) return;
    throw new Refusal(
      "has no text that can be extracted; it may be a scan",
      "Ask the user to run it through text recognition (OCR).",
    );
  } finally {
    await pdf.destroy();
  }
}

function explainLock(error: unknown): never {
  if (!(error instanceof Error && error.name === "PasswordException")) throw error;
  throw new Refusal("is encrypted", "Ask the user for a copy without a password.");
}
