import { isUtf8 } from "node:buffer";
import { standardEncodingName } from "./decode.ts";

/** Detection takes about a millisecond for each kilobyte, so the detector gets only a sample. */
const SAMPLE_BYTES = 16 * 1024;
/** The sample starts this far before the first byte beyond ASCII, as ASCII tells nothing. */
const CONTEXT_BYTES = 1024;
/** Matches the start of a UTF-8 character whose last bytes are missing, read as Latin-1. */
const SPLIT_CHARACTER = /(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})$/;

/**
 * Detects the encoding of `bytes` with chardet, and returns its standard name. The result is
 * `undefined` for an encoding that Node cannot decode, such as UTF-32. Valid UTF-8 never reaches
 * chardet, which often takes a text with few accents for ISO-8859-1.
 *
 * @example
 * await detectEncoding(Buffer.from("le café est très bon", "latin1")); // "windows-1252"
 */
export async function detectEncoding(bytes: Buffer): Promise<string | undefined> {
  if (isUtf8(bytes)) return "utf-8";
  const { default: chardet } = await import("chardet");
  return standardEncodingName(chardet.detect(takeSample(bytes)));
}

function takeSample(bytes: Buffer): Buffer {
  const start = Math.max(bytes.findIndex((byte) => byte > 0x7f) - CONTEXT_BYTES, 0);
  return bytes.subarray(start, start + SAMPLE_BYTES);
}

/**
 * Removes an incomplete UTF-8 character from the end of `bytes`. Call it on the start of a longer
 * text before `detectEncoding`, or valid UTF-8 that was cut inside a character looks invalid.
 *
 * @example
 * withoutSplitCharacter(Buffer.from("café").subarray(0, 4)).toString(); // "caf"
 */
export function withoutSplitCharacter(bytes: Buffer): Buffer {
  const split = SPLIT_CHARACTER.exec(bytes.subarray(-3).toString("latin1"));
  return split ? bytes.subarray(0, -split[0].length) : bytes;
}
