import { isAscii } from "node:buffer";
import { ToolError } from "@org/mcp-shared";
import { isDocument } from "@org/mcp-shared/documents/sniff";
import { readByteOrderMark } from "@org/mcp-shared/text";
import { withoutSplitCharacter } from "@org/mcp-shared/text/encoding";
import { isArchive } from "../../archives/names.ts";
import { HEAD_BYTES, type OpenFile } from "../../sandbox/open.ts";
import { type Codec, DecodedText, detectCodec, loadCodec } from "./codec.ts";

/** How a text file is saved. */
export interface Format {
  codec: Codec;
  /** The length of a UTF-16 byte-order mark, which is not part of the text. */
  start: number;
  /** The line end is `\r` only in a file that has no `\n`, as classic Mac OS saved them. */
  lineEnd: "\n" | "\r";
  /** Set if only ASCII was seen, so that a later part of the file may be in another encoding. */
  isTentative?: boolean;
}

/** A file, with `bytes` if all of it is in memory. */
type FileBytes = Pick<OpenFile, "path" | "head"> | { path: string; bytes: Buffer };

/**
 * Finds the format of a file, or returns `undefined` if the file is not text. The encoding is
 * detected unless `encoding` names it.
 */
export async function detectFormat(
  file: FileBytes,
  encoding?: string,
): Promise<Format | undefined> {
  const head = getHead(file);
  if (isDocument(head, file.path)) return undefined;
  const mark = readByteOrderMark(head);
  // A NUL byte means a binary file, unless the file or the caller declares an encoding.
  if (head.includes(0) && !mark && !encoding) return undefined;

  const isPartial = "head" in file && head.length === HEAD_BYTES;
  const bytes = "bytes" in file ? file.bytes : head;
  const codec = encoding
    ? await requireCodec(encoding, mark)
    : await detectCodec(isPartial ? withoutSplitCharacter(bytes) : bytes);
  if (!codec) return undefined;

  const isWide = codec.width === 2;
  // Latin-1 is quick to decode, and is enough to find NUL and the line ends.
  const text = isWide ? codec.decode(head) : head.toString("latin1");
  if (text.includes("\0")) return undefined;
  return {
    codec,
    start: isWide && text.startsWith("\ufeff") ? 2 : 0,
    lineEnd: !text.includes("\n") && text.slice(0, -1).includes("\r") ? "\r" : "\n",
    isTentative: isPartial && !encoding && isAscii(withoutSplitCharacter(head)),
  };
}

/** Like `detectFormat`, but throws an error that says why a file is not text. */
export async function requireText(file: FileBytes, encoding?: string): Promise<Format> {
  const format = await detectFormat(file, encoding);
  if (format) return format;
  if (isArchive(file.path)) {
    throw new ToolError("unsupported", `${file.path} is an archive, which is a binary file.`, {
      hint: "list_directory shows its entries. To read one, add its name to the path. Archives are read-only.",
    });
  }
  if (isDocument(getHead(file), file.path)) {
    throw new ToolError(
      "unsupported",
      `${file.path} is a PDF or Office document, not plain text.`,
      { hint: "read_text_file and search_docs give its text. Only its own program can change it." },
    );
  }
  throw new ToolError(
    "unsupported",
    `${file.path} is a binary file, or text in UTF-32 or in UTF-16 without a byte-order mark.`,
    {
      hint: 'If it is UTF-16, give read_text_file or edit_file the "encoding" utf-16le or utf-16be. read_media_file returns its bytes, and get_file_info describes it.',
    },
  );
}

/** Decodes a whole file, or returns `undefined` if the file is not text. */
export async function decodeFile(
  path: string,
  bytes: Buffer,
): Promise<{ format: Format; decoded: DecodedText } | undefined> {
  const format = await detectFormat({ path, bytes });
  return format && { format, decoded: new DecodedText(bytes.subarray(format.start), format.codec) };
}

function getHead(file: FileBytes): Buffer {
  return "head" in file ? file.head : file.bytes.subarray(0, HEAD_BYTES);
}

async function requireCodec(encoding: string, mark: string | undefined): Promise<Codec> {
  // "UTF-16" names no byte order, so the file's byte-order mark decides.
  const lacksByteOrder = /^(utf-?16|ucs-?2)$/i.test(encoding);
  const byteOrder = mark === "utf-16be" ? mark : "utf-16le";
  const codec = await loadCodec(lacksByteOrder ? byteOrder : encoding);
  if (codec) return codec;
  throw new ToolError("invalid_arguments", `"${encoding}" is not an encoding that is known here.`, {
    hint: "Use a name such as utf-8, utf-16le, windows-1251, iso-8859-2 or shift_jis.",
  });
}
