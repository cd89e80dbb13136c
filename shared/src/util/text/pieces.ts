import { closeSync, openSync, readSync } from "node:fs";
import { isEnoughToGuess, knownEncoding, looksWestern, markedEncoding } from "./decode.ts";

/** Small, so that what is made from a piece is collected while that is still cheap. */
const PIECE_BYTES = 64 * 1024;
const SAMPLE_LENGTH = 64 * 1024;

/** A file's bytes, piece by piece. It blocks, so it is for workers and child processes. */
export function* readPieces(path: string): Generator<Buffer> {
  const descriptor = openSync(path, "r");
  try {
    for (;;) {
      const piece = Buffer.allocUnsafe(PIECE_BYTES);
      const length = readSync(descriptor, piece);
      if (length === 0) return;
      yield piece.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function* decodePieces(
  pieces: Iterable<Buffer>,
  encoding: string,
  fatal = false,
): Generator<string> {
  const decoder = new TextDecoder(encoding, { fatal });
  for (const piece of pieces) yield decoder.decode(piece, { stream: true });
  yield decoder.decode();
}

/** By the byte-order mark, else UTF-8 if all of it is, else the likeliest legacy encoding. */
export async function detectEncoding(bytes: () => Iterable<Buffer>): Promise<string> {
  const [start = Buffer.alloc(0)] = bytes();
  const certain = markedEncoding(start) ?? (isUtf8(bytes()) ? "utf-8" : undefined);
  if (certain) return certain;

  let lines = "";
  for (const piece of bytes()) {
    const all = piece.toString("latin1").split(/[\r\n]/);
    lines += all.filter((line) => /[\x80-\xff]/.test(line)).join("\n");
    if (lines.length > SAMPLE_LENGTH) break;
  }
  const sample = Buffer.from(lines.slice(0, SAMPLE_LENGTH), "latin1");
  const western = [...decodePieces([sample], "windows-1252")].join("");
  if (looksWestern(western) || !isEnoughToGuess(western)) return "windows-1252";
  const { default: chardet } = await import("chardet");
  const guesses = chardet.analyse(sample).map(({ name }) => knownEncoding(name));
  return guesses.find((name) => name && !name.startsWith("utf")) ?? "windows-1252";
}

function isUtf8(pieces: Iterable<Buffer>): boolean {
  try {
    for (const _ of decodePieces(pieces, "utf-8", true));
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}
