import { isAscii } from "node:buffer";
import { withoutSplitCharacter } from "@org/mcp-shared/text/encoding";
import {
  type Codec,
  DecodedText,
  detectCodec,
  type EncodingReport,
  MAX_BYTES_PER_CHARACTER,
} from "./codec.ts";
import type { Format } from "./format.ts";
import { LineFinder } from "./lines.ts";
import type { Source } from "./source.ts";

/** The bytes before an excerpt that help to detect its encoding. */
const CONTEXT_BYTES = 1024;

/**
 * The part of a file to read. At most one of `offset`, `startLine` and `lastLines` says where to
 * begin, and 0 counts as absent.
 */
export interface Selection {
  /** The encoding to use in place of the detected one. */
  encoding?: string | undefined;
  /** Whether to give the source of a mail message or a notebook, and not its converted text. */
  raw?: boolean | undefined;
  /** The position in bytes. */
  offset?: number | undefined;
  startLine?: number | undefined;
  lastLines?: number | undefined;
  /** If a line count is given, the text comes without its last line break. */
  lineCount?: number | undefined;
  /** Text beyond this length is read only to show that there is more. */
  maxCharacters: number;
}

export interface Excerpt {
  text: string;
  /** Whether the selection continues after `text`. */
  more: boolean;
  lineEnd: string;
  report: EncodingReport;
  /**
   * Returns a function that maps indexes in `text` to byte offsets in the file. The indexes must
   * ascend.
   */
  offsets(): (index: number) => number;
}

/**
 * Reads part of a text. The memory used depends only on `maxCharacters`, and not on the file's
 * size.
 */
export async function readExcerpt(
  file: Source,
  format: Format,
  selection: Selection,
  signal: AbortSignal,
): Promise<Excerpt> {
  const start = await findStart(file, format, selection, signal);
  // Two units more than the limit show that there is more, even if the last one is half a
  // character.
  const maxLength = selection.maxCharacters + 2;
  const byteLimit = (maxLength + 1) * MAX_BYTES_PER_CHARACTER;
  const bytes = await file.read(start, byteLimit + 1);
  const hasMoreBytes = bytes.length > byteLimit;
  const needsDetection = format.isTentative && !isAscii(bytes);
  const laterCodec = needsDetection ? await detectAt(file, start, byteLimit) : undefined;
  const codec = laterCodec?.width === 1 ? laterCodec : format.codec;
  // The cut also removes a character that the end of `bytes` has split.
  const decoded = new DecodedText(bytes, codec, hasMoreBytes ? maxLength : undefined);

  const { lineCount } = selection;
  const end = lineCount ? endOfLines(decoded.text, lineCount, format.lineEnd) : undefined;
  const more = hasMoreBytes && end === undefined;
  const text = decoded.text.slice(0, end);
  return {
    text: lineCount && !more ? text.replace(format.lineEnd === "\n" ? /\r?\n$/ : /\r$/, "") : text,
    more,
    lineEnd: format.lineEnd,
    report: decoded.report,
    offsets(): (index: number) => number {
      const cursor = decoded.cursor();
      return (index) => start + cursor(index);
    },
  };
}

/** Detects the encoding of a part of a file whose start is plain ASCII. */
async function detectAt(file: Source, start: number, length: number): Promise<Codec | undefined> {
  const position = Math.max(start - CONTEXT_BYTES, 0);
  const sampleLength = start - position + length;
  const bytes = await file.read(position, sampleLength);
  const sample = bytes.length === sampleLength ? withoutSplitCharacter(bytes) : bytes;
  // The sample may begin inside a UTF-8 character, whose later bytes are 0x80 to 0xBF.
  const skipped = /^[\x80-\xbf]*/.exec(sample.toString("latin1", 0, 3))?.[0].length;
  return detectCodec(sample.subarray(skipped));
}

async function findStart(
  file: Source,
  format: Format,
  { offset = 0, startLine, lastLines }: Selection,
  signal: AbortSignal,
): Promise<number> {
  if (lastLines) return new LineFinder(file, format, signal).findStartOfLast(lastLines);
  if (startLine) return new LineFinder(file, format, signal).findStart(startLine);
  return Math.max(offset - (offset % format.codec.width), format.start);
}

/** Returns the index after `count` whole lines, or `undefined` if `text` has fewer. */
function endOfLines(text: string, count: number, lineEnd: string): number | undefined {
  let end = 0;
  for (let line = 0; line < count; line++) {
    end = text.indexOf(lineEnd, end) + 1;
    if (end === 0) return undefined;
  }
  return end;
}
