import { isUtf8 } from "node:buffer";

const BYTE_ORDER_MARKS = { "utf-8": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" };

/** What Cyrillic, Turkish or Polish turns into when it is read as windows-1252. */
const UNLIKELY_IN_WESTERN_TEXT =
  /[À-ÿ]{3}|[ÐðÝýÞþ]|\p{L}[¹³¼¾£¥¿]\p{L}|[ƒ‚„†‡ˆ‰\x81\x8d\x8f\x90].?[ƒ‚†‡ˆ‰\x81\x8d\x8f\x90]/u;

/** Whether text that was read as windows-1252 looks as if that was right. */
export function looksWestern(text: string): boolean {
  return !UNLIKELY_IN_WESTERN_TEXT.test(text);
}

/** A guess among the other legacy encodings is statistical, and needs letters beyond ASCII. */
export function isEnoughToGuess(text: string): boolean {
  return text.replace(/\p{ASCII}+/gu, "").length >= 16;
}

export function markedEncoding(bytes: Buffer): string | undefined {
  const start = bytes.toString("hex", 0, 3);
  return Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark))?.[0];
}

/** The encoding to read `bytes` in: by their mark, else as declared, else UTF-8 or windows-1252. */
function encodingOf(bytes: Buffer, declared?: string): string {
  return (
    markedEncoding(bytes) ?? knownEncoding(declared) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252")
  );
}

/** The text of `bytes`, without a byte-order mark. */
export function decodeText(bytes: Buffer, declared?: string): string {
  const decoder = new TextDecoder(encodingOf(bytes, declared));
  // In one piece, Node 20 reads windows-1252 as Latin-1 and loses the euro sign and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

export function knownEncoding(label: string | undefined): string | undefined {
  try {
    return label ? new TextDecoder(label).encoding : undefined;
  } catch {
    return undefined;
  }
}
