import { messageOf } from "../../util/errors.ts";
import { LimitError, Refusal } from "../workers/jobs.ts";
import type { Line, UnnumberedLine } from "./line.ts";
import { containerOf } from "./sniff.ts";

const MAX_CHARACTERS = 16_000_000;

/**
 * The text of a PDF, DOCX or XLSX file, told apart by content. It throws a `Refusal` or a
 * `LimitError`. The file decides how much time and memory this takes, so call it in a worker.
 */
export async function readDocument(bytes: Uint8Array): Promise<Line[]> {
  const lines: Line[] = [];
  let characters = 0;
  try {
    for await (const line of linesOf(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))) {
      characters += line.text.length + 1;
      if (characters > MAX_CHARACTERS) {
        throw new LimitError(`has more than ${MAX_CHARACTERS} characters of text`);
      }
      lines.push({ ...line, text: line.text.toWellFormed(), line: lines.length + 1 });
    }
  } catch (error) {
    if (error instanceof Refusal || error instanceof LimitError) throw error;
    const cause = messageOf(error).replace(/\s+/g, " ").slice(0, 200).replace(/\.$/, "");
    throw new Refusal(`is damaged (${cause})`, "Ask the user for an intact copy.");
  }
  return lines;
}

async function* linesOf(bytes: Buffer): AsyncGenerator<UnnumberedLine> {
  const container = containerOf(bytes);
  if (container === "compound") {
    throw new Refusal(
      bytes.includes("EncryptedPackage", 0, "utf16le")
        ? "is encrypted"
        : "is in the Office format from before 2007",
      "Ask the user for a copy saved as DOCX or XLSX, without a password.",
    );
  }
  yield* container === "pdf"
    ? (await import("./pdf.ts")).pdfLines(bytes)
    : (await import("./office.ts")).officeLines(bytes);
}
