import { ToolError } from "@org/mcp-shared";
import { isDocument } from "@org/mcp-shared/documents/sniff";
import type { OpenFile } from "../sandbox/open.ts";
import { Decoded } from "../text/decoded.ts";
import { MAX_DOCUMENT_BYTES, wholeOf } from "../text/document-limits.ts";
import { formatOf } from "../text/format.ts";
import type { Indexable } from "./indexed.ts";

const MAX_TEXT_BYTES = 16 * 1024 ** 2;
/** Binary files that a user would expect to be searched, and so has to be told about. */
const WRITING = /\.(txt|md|csv|html?|pdf|docx?|xlsx?|pptx?|od[tsp]|epub|pages|numbers|msg)$/i;

/** What there is to index in a file. Nothing, in a picture or a program. */
export async function indexableOf(file: OpenFile): Promise<Indexable | undefined> {
  if (isDocument(file.head, file.path)) {
    return { document: await wholeOf(file, MAX_DOCUMENT_BYTES) };
  }
  const format = await formatOf(file);
  if (!format) {
    if (!WRITING.test(file.path)) return undefined;
    throw new ToolError("unsupported", "is in a format that cannot be read");
  }
  const bytes = await wholeOf(file, MAX_TEXT_BYTES);
  const { text, assumed } = new Decoded(bytes.subarray(format.start), format);
  return {
    text: format.lineEnd === "\r" ? text.replaceAll("\r", "\n") : text,
    assumedEncoding: assumed,
    isHtml: /\.x?html?$/i.test(file.path),
  };
}
