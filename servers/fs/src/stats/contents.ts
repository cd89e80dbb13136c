import { createHash } from "node:crypto";
import { StringDecoder } from "node:string_decoder";
import { HEAD_BYTES, type OpenFile } from "../sandbox/open.ts";
import { UTF8 } from "../text/codecs.ts";
import { formatOf } from "../text/format.ts";

const CHUNK_BYTES = 1024 * 1024;
const SPACE = 32;
const LAST_ASCII = 127;
const [TAB, CARRIAGE_RETURN] = [9, 13];

export interface Counts {
  lines: number;
  words: number;
}

export async function sha256Of(file: OpenFile, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunksOf(file, 0, signal)) hash.update(chunk);
  return hash.digest("hex");
}

/** A last line counts without a break. Words lie between white space. Nothing, if it is no text. */
export async function countsOf(file: OpenFile, signal: AbortSignal): Promise<Counts | undefined> {
  const format = await formatOf(file);
  if (!format) return undefined;
  const lineEnd = format.lineEnd.charCodeAt(0);
  const start = file.head.toString("hex", 0, 3) === "efbbbf" ? 3 : format.start;
  // It holds back a character that a chunk cuts in two.
  const utf8 = new StringDecoder();
  let [lines, words, last] = [0, 0, lineEnd];
  for await (const chunk of chunksOf(file, start, signal)) {
    const units = format.codec === UTF8 ? utf8.write(chunk) : format.codec.decode(chunk);
    for (let index = 0; index < units.length; index++) {
      const unit = units.charCodeAt(index);
      if (unit === lineEnd) lines += 1;
      else if (isSpace(last) && !isSpace(unit)) words += 1;
      last = unit;
    }
  }
  // An unfinished character at the very end is still part of a word.
  if (utf8.end()) [words, last] = [words + Number(isSpace(last)), LAST_ASCII];
  return { lines: last === lineEnd ? lines : lines + 1, words };
}

function isSpace(unit: number): boolean {
  if (unit > LAST_ASCII) return /\s/.test(String.fromCharCode(unit));
  return unit === SPACE || (unit >= TAB && unit <= CARRIAGE_RETURN);
}

/** Each chunk is overwritten by the next. */
async function* chunksOf(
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
