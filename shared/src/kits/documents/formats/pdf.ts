import { getDocumentProxy } from "unpdf";
import { UnsupportedInputError } from "../../workers/jobs.ts";
import type { UnnumberedLine } from "../content/line.ts";

const UNDECODABLE_TEXT = "text in an East Asian font that cannot be decoded";

export async function* readLines(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  let lacksFont = false;
  // PDF.js silently skips text whose character map it cannot load. A request to this factory is the
  // only sign of that.
  class BinaryDataFactory {
    async fetch({ kind }: { kind: string }): Promise<never> {
      lacksFont ||= kind === "cMapUrl";
      throw new Error("No font data is installed.");
    }
  }
  // PDF.js refuses a Buffer, and prints warnings unless `verbosity` is 0.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), {
    verbosity: 0,
    BinaryDataFactory,
  }).catch(rethrowPasswordError);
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
      const remark = lacksFont ? `: may lack ${UNDECODABLE_TEXT}` : text ? "" : ": no text";
      yield { text: `[Page ${page}${remark}]`, page, isMark: true };
      if (!text) continue;
      hasText = true;
      for (const line of text.split(/\r\n?|\n/)) yield { text: line, page };
    }
    if (hasText) return;
    if (lacksFont) {
      throw new UnsupportedInputError(
        `has only ${UNDECODABLE_TEXT}`,
        "Ask the user to print it to a new PDF.",
      );
    }
    throw new UnsupportedInputError(
      "has no text that can be extracted; it may be a scan",
      "Ask the user to run it through text recognition (OCR).",
    );
  } finally {
    await pdf.destroy();
  }
}

function rethrowPasswordError(error: unknown): never {
  if (!(error instanceof Error && error.name === "PasswordException")) throw error;
  throw new UnsupportedInputError("is encrypted", "Ask the user for a copy without a password.");
}
