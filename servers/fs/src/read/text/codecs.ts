import { isUtf8 } from "node:buffer";

export interface Codec {
  name: string;
  /** Bytes per code unit. */
  width: 1 | 2;
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
  /** Whether encoding the decoded `bytes` gives them back. */
  fits(bytes: Buffer): boolean;
}

export const UTF8: Codec = {
  name: "UTF-8",
  width: 1,
  decode: (bytes) => bytes.toString("utf8"),
  encode: (text) => Buffer.from(text),
  fits: isUtf8,
};

export const UTF16LE: Codec = {
  name: "UTF-16LE",
  width: 2,
  decode: (bytes) => bytes.toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le"),
  fits: () => true,
};

export const UTF16BE: Codec = {
  ...UTF16LE,
  name: "UTF-16BE",
  decode: (bytes) => UTF16LE.decode(Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16()),
  encode: (text) => UTF16LE.encode(text).swap16(),
};

/** The characters of bytes 0x80 to 0x9F, where windows-1252 differs from Latin-1. */
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
const WINDOWS_EXTRA = new RegExp(`[${WINDOWS_EXTRAS}]`, "g");

/** Unlike iconv-lite's, it gives all 256 bytes a character, so any bytes survive it. */
export const WINDOWS_1252: Codec = {
  name: "windows-1252",
  width: 1,
  decode: (bytes) =>
    bytes
      .toString("latin1")
      .replace(/[\x80-\x9f]/g, (byte) => WINDOWS_EXTRAS.charAt(byte.charCodeAt(0) - 0x80)),
  encode: (text) =>
    Buffer.from(
      text.replace(WINDOWS_EXTRA, (extra) =>
        String.fromCharCode(0x80 + WINDOWS_EXTRAS.indexOf(extra)),
      ),
      "latin1",
    ),
  fits: () => true,
};

/** The likeliest legacy encoding of `sample`, such as Shift_JIS or windows-1251. */
export async function guessLegacyCodec(sample: Buffer): Promise<Codec> {
  const { default: chardet } = await import("chardet");
  for (const { name } of chardet.analyse(sample)) {
    const codec = await legacyCodec(name);
    if (codec) return codec;
  }
  return WINDOWS_1252;
}

/**
 * The legacy encoding of this name, if there is one that leaves line breaks as they are in ASCII.
 */
export async function legacyCodec(name: string): Promise<Codec | undefined> {
  if (/^(iso-8859-1|windows-1252)$/i.test(name)) return WINDOWS_1252;
  const { default: iconv } = await import("iconv-lite");
  if (/^(utf|ucs)/i.test(name) || !iconv.encodingExists(name)) return undefined;
  const decode = (bytes: Buffer): string => iconv.decode(bytes, name, { stripBOM: false });
  const encode = (text: string): Buffer => iconv.encode(text, name);
  if (decode(Buffer.from("a\n")) !== "a\n") return undefined;
  return { name, width: 1, decode, encode, fits: (bytes) => encode(decode(bytes)).equals(bytes) };
}
