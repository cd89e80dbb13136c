import { messageOf } from "../../util/errors.ts";
import { LimitError, UnsupportedInputError } from "../workers/jobs.ts";
import { detectContainer } from "./container.ts";
import type { Line } from "./content/line.ts";
import { type DocumentFormat, FORMATS } from "./registry.ts";

const MAX_CHARACTERS = 16_000_000;

/**
 * Extracts the text of a document in any of the registered formats, which are told apart by
 * content. Throws an `UnsupportedInputError` or a `LimitError`. The file decides how much time and
 * memory this takes, so call the function in a worker.
 *
 * @example
 * const lines = await readDocument(await readFile("report.pdf"));
 * lines[0]; // { text: "[Page 1]", page: 1, isMark: true, line: 1 }
 */
export async function readDocument(bytes: Uint8Array): Promise<Line[]> {
  const lines: Line[] = [];
  let characters = 0;
  try {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const { readLines } = await (await findFormat(buffer)).load();
    for await (const line of readLines(buffer)) {
      characters += line.text.length + 1;
      if (characters > MAX_CHARACTERS) {
        throw new LimitError(`has more than ${MAX_CHARACTERS} characters of text`);
      }
      lines.push({ ...line, text: line.text.toWellFormed(), line: lines.length + 1 });
    }
  } catch (error) {
    if (error instanceof UnsupportedInputError || error instanceof LimitError) throw error;
    const cause = messageOf(error).replace(/\s+/g, " ").slice(0, 200).replace(/\.$/, "");
    throw new UnsupportedInputError(`is damaged (${cause})`, "Ask the user for an intact copy.");
  }
  return lines;
}

async function findFormat(bytes: Buffer): Promise<DocumentFormat> {
  // Unknown bytes are tried as a ZIP archive, whose reader then says what is wrong with them.
  const container = detectContainer(bytes) ?? "zip";
  const candidates = FORMATS.filter((format) => format.container === container);
  const parts = container === "zip" ? (await import("./zip/archive.ts")).listXmlParts(bytes) : [];
  const format = candidates.find(({ part }) => !part || parts.some((name) => part.test(name)));
  if (format) return format;
  const names = candidates.map(({ name }) => name).join(" nor ");
  throw new UnsupportedInputError(
    `is a ZIP archive, but neither ${names}`,
    "Ask the user what it is.",
  );
}
