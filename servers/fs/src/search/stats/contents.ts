import { createHash } from "node:crypto";
import { StringDecoder } from "node:string_decoder";
import { UTF8 } from "../../read/text/codec.ts";
import { detectFormat } from "../../read/text/format.ts";
import { HEAD_BYTES, type OpenFile } from "../../sandbox/open.ts";

const CHUNK_BYTES = 1024 * 1024;
const SPACE = 32;
const LAST_ASCII = 127;
const TAB = 9;
const CARRIAGE_RETURN = 13;

export interface Counts {
  lines: number;
  words: number;
}

export async function hashFile(file: OpenFile, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of readChunks(file, 0, signal)) hash.update(chunk);
  return hash.digest("hex");
}

/**
 * Counts lines and words, or returns `undefined` if the file is not text. A last line without a
 * line break counts. Words are separated by white space.
 */
export async function countLinesAndWords(
  file: OpenFile,
  signal: AbortSignal,
): Promise<Counts | undefined> {
  const format = await detectFormat(file);
  if (!format) return undefined;
  const lineEnd = format.lineEnd.charCodeAt(0);
  const start = file.head.toString("hex", 0, 3) === "efbbbf" ? 3 : format.start;
  // The decoder holds back a character that is split between two chunks.
  const utf8 = new StringDecoder();
  let lines = 0;
  let words = 0;
  let last = lineEnd;
  for await (const chunk of readChunks(file, start, signal)) {
    const units = format.codec === UTF8 ? utf8.write(chunk) : format.codec.decode(chunk);
    for (let index = 0; index < units.length; index++) {
      const unit = units.charCodeAt(index);
      if (unit === lineEnd) lines += 1;
      else if (isSpace(last) && !isSpace(unit)) words += 1;
      last = unit;
    }
  }
  // An incomplete character at the end of the file is still part of a word.
  if (utf8.end()) {
    if (isSpace(last)) words += 1;
    last = LAST_ASCII;
  }
  return { lines: last === lineEnd ? lines : lines + 1, words };
}

function isSpace(unit: number): boolean {
  if (unit > LAST_ASCII) return /\s/.test(String.fromCharCode(unit));
  return unit === SPACE || (unit >= TAB && unit <= CARRIAGE_RETURN);
}

/** Yields the file in chunks. The buffer is reused, so each chunk is valid only until the next. */
async function* readChunks(
  file: OpenFile,
  start: number,
  signal: AbortSignal,
): AsyncGenerator<Buffer> {
  yield file.head.subarray(start);
  if (file.head.length < HEAD_BYTES) return;
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let position = file.head.length; ; ) {
    signal.throwIfAborted();
    const bytesRead = await file.fill(buffer, position);
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
    position += bytesRead;
  }
}
