import { ToolError } from "@org/mcp-shared";
import { isDocument } from "@org/mcp-shared/documents/sniff";
import { HEAD_BYTES, type OpenFile } from "../../sandbox/open.ts";
import { type Codec, guessLegacyCodec, legacyCodec, UTF8, UTF16BE, UTF16LE } from "./codecs.ts";

/** How a text file is saved. */
export interface Format {
  codec: Codec;
  /** The length of a UTF-16 byte-order mark, which is no part of the text. */
  start: number;
  /** `\r` only in a file that has no `\n`, as classic Mac OS saved them. */
  lineEnd: "\n" | "\r";
}

/** Judges a file by its start. `undefined` means that it is not text. */
export async function formatOf({
  path,
  head: sample,
}: Pick<OpenFile, "path" | "head">): Promise<Format | undefined> {
  if (isDocument(sample, path)) return undefined;
  const marked = { fffe: UTF16LE, feff: UTF16BE }[sample.toString("hex", 0, 2)];
  const codec = marked ?? (sample.includes(0) ? unmarkedUtf16(sample) : await byteCodec(sample));
  if (!codec) return undefined;
  const text = codec.width === 2 ? codec.decode(sample) : sample.toString("latin1");
  if (text.includes("\0")) return undefined;
  const lineEnd = !text.includes("\n") && text.slice(0, -1).includes("\r") ? "\r" : "\n";
  return { codec, start: marked ? 2 : 0, lineEnd };
}

export async function requireText(
  file: Pick<OpenFile, "path" | "head">,
  encoding?: string,
): Promise<Format> {
  const format = await formatOf(file);
  if (format && encoding && !/^utf/i.test(encoding)) {
    return { ...format, start: 0, codec: await namedCodec(encoding) };
  }
  if (format) return format;
  if (isDocument(file.head, file.path)) {
    throw new ToolError(
      "unsupported",
      `${file.path} is a PDF or Office document, not plain text.`,
      { hint: "read_text_file and search_docs give its text. Only its own program can change it." },
    );
  }
  throw new ToolError("unsupported", `${file.path} is a binary file, or text in UTF-32.`, {
    hint: "read_media_file returns its bytes, and get_file_info describes it.",
  });
}

async function namedCodec(encoding: string): Promise<Codec> {
  const codec = await legacyCodec(encoding);
  if (codec) return codec;
  throw new ToolError(
    "invalid_arguments",
    `"${encoding}" is not a legacy encoding that is known here.`,
    {
      hint: "Use a name such as windows-1251, iso-8859-2 or shift_jis. UTF-8 and UTF-16 need none.",
    },
  );
}

/** Without a mark, UTF-16 shows as mostly ASCII with no control characters. */
function unmarkedUtf16(sample: Buffer): Codec | undefined {
  if (sample.length < 4 || sample.length % 2 === 1) return undefined;
  return [UTF16LE, UTF16BE].find((codec) => {
    const text = codec.decode(sample);
    const others = text.replace(/[ -~\s]/g, "");
    return others.length < text.length / 2 && !/\p{Cc}/u.test(others);
  });
}

/**
 * Western text has its accents one by one; long runs of bytes that are not UTF-8 are another
 * script.
 */
async function byteCodec(sample: Buffer): Promise<Codec> {
  if (UTF8.fits(sample)) return UTF8;
  const runs = sample.toString("latin1").match(/[\x80-\xff]{4,}/g) ?? [];
  // The sample may end in the middle of a character.
  const whole =
    sample.length === HEAD_BYTES && (sample.at(-1) ?? 0) > 0x7f ? runs.slice(0, -1) : runs;
  const foreign = whole.filter((run) => !UTF8.fits(Buffer.from(run, "latin1")));
  return foreign.length > whole.length / 2 ? guessLegacyCodec(sample) : UTF8;
}
