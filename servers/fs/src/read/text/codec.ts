import { sliceText, standardEncodingName } from "@org/mcp-shared/text";
import { detectEncoding } from "@org/mcp-shared/text/encoding";

const REPLACEMENT_CHARACTER = "\ufffd";
export const MAX_BYTES_PER_CHARACTER = 4;

/** Converts between text and the bytes of one encoding. A byte-order mark is ordinary text here. */
export interface Codec {
  name: string;
  /** The number of bytes in a code unit. */
  width: number;
  decode(bytes: Buffer): string;
  /** A character that the encoding lacks becomes `?`, so text for a file needs `encodeExactly`. */
  encode(text: string): Buffer;
}

/** What a result has to say about the way in which a file was decoded. */
export interface EncodingReport {
  /** The detected encoding, unless it is UTF-8. */
  assumedEncoding?: string | undefined;
  /** Set if some bytes are not valid in the encoding, and appear as U+FFFD. */
  hasInvalidBytes?: boolean | undefined;
}

/** Node's own UTF-8, so that most reads never load iconv-lite. */
export const UTF8: Codec = {
  name: "utf-8",
  width: 1,
  decode: (bytes) => bytes.toString(),
  encode: (text) => Buffer.from(text),
};

/** Returns the codec of an encoding, or `undefined` if text in it cannot be read by lines. */
export async function loadCodec(label: string): Promise<Codec | undefined> {
  if (/^utf-?8/i.test(label)) return UTF8;
  const name = standardEncodingName(label) ?? label.toLowerCase();
  const { default: iconv } = await import("iconv-lite");
  // UTF-7 has a state, so a page could not start in the middle of a file.
  if (!iconv.encodingExists(name) || /utf-?7/.test(name)) return undefined;
  const decode = (bytes: Buffer): string => iconv.decode(bytes, name, { stripBOM: false });
  const encode = (text: string): Buffer => iconv.encode(text, name, { addBOM: false });
  // A line break has no bytes in base64 or hex, which iconv-lite also knows, and four in UTF-32.
  const width = encode("\n").length;
  return width === 1 || width === 2 ? { name, width, decode, encode } : undefined;
}

export async function detectCodec(sample: Buffer): Promise<Codec | undefined> {
  const name = await detectEncoding(sample);
  return name === undefined ? undefined : loadCodec(name);
}

/** Decoded text that can tell where each of its characters lies in the bytes. */
export class DecodedText {
  readonly text: string;
  readonly #bytes: Buffer;
  readonly #codec: Codec;

  /** The text is cut to `maxLength`, if that is given. */
  constructor(bytes: Buffer, codec: Codec, maxLength?: number) {
    const text = codec.decode(bytes);
    this.text = maxLength === undefined ? text : sliceText(text, maxLength);
    this.#bytes = bytes;
    this.#codec = codec;
  }

  get report(): EncodingReport {
    return {
      assumedEncoding: this.#codec === UTF8 ? undefined : this.#codec.name,
      hasInvalidBytes: this.#hasInvalidBytes() || undefined,
    };
  }

  /**
   * Returns a function that maps an index in `text` to an offset in the bytes. The indexes must
   * ascend, so that a pass over the whole text takes linear time.
   */
  cursor(): (index: number) => number {
    let previousIndex = 0;
    let offset = 0;
    return (index): number => {
      offset += this.#byteLength(this.text.slice(previousIndex, index), offset);
      previousIndex = index;
      return offset;
    };
  }

  /** The number of bytes at `offset` that were decoded to `part`. */
  #byteLength(part: string, offset: number): number {
    const { width, encode, decode } = this.#codec;
    if (width > 1 || !part.includes(REPLACEMENT_CHARACTER)) return encode(part).length;
    // U+FFFD stands for an unknown number of invalid bytes, so a binary search finds the length.
    let low = 0;
    let high = Math.min(part.length * MAX_BYTES_PER_CHARACTER, this.#bytes.length - offset);
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (decode(this.#bytes.subarray(offset, offset + middle)).length <= part.length) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  #hasInvalidBytes(): boolean {
    if (!this.text.includes(REPLACEMENT_CHARACTER)) return false;
    if (!this.#codec.name.startsWith("utf")) return true;
    // A Unicode file may really hold U+FFFD.
    const encoded = this.#codec.encode(this.text);
    return !encoded.equals(this.#bytes.subarray(0, encoded.length));
  }
}

/** Puts a report into words, or returns "" for valid UTF-8. */
export function describeEncoding({ assumedEncoding, hasInvalidBytes }: EncodingReport): string {
  const sentences: string[] = [];
  if (assumedEncoding?.startsWith("utf")) sentences.push(`Read as ${assumedEncoding}.`);
  else if (assumedEncoding) sentences.push(`Not Unicode; read as ${assumedEncoding}.`);
  if (hasInvalidBytes) sentences.push(`Invalid bytes are shown as ${REPLACEMENT_CHARACTER}.`);
  if (hasInvalidBytes || assumedEncoding?.startsWith("utf") === false) {
    sentences.push('If that is garbled, give read_text_file an "encoding".');
  }
  return sentences.join(" ");
}

/** The note that follows the text of a file, or "" for valid UTF-8. */
export function encodingNote(report: EncodingReport): string {
  const description = describeEncoding(report);
  return description && `\n\n[${description}]`;
}
