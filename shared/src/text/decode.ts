import { isUtf8 } from "node:buffer";

const BYTE_ORDER_MARKS = { "utf-8": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" };

/** The encoding to read `bytes` in: by their mark, else as declared, else UTF-8 or windows-1252. */
function encodingOf(bytes: Buffer, declared?: string): string {
  const start = bytes.toString("hex", 0, 3);
  const [marked] =
    Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark)) ?? [];
  return marked ?? knownEncoding(declared) ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");
}

/** The text of `bytes`, without a byte-order mark. */
export function decodeText(bytes: Buffer, declared?: string): string {
  const decoder = new TextDecoder(encodingOf(bytes, declared));
  // In one piece, Node 20 reads windows-1252 as Latin-1 and loses the euro sign and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function knownEncoding(label: string | undefined): string | undefined {
  try {
    return label ? new TextDecoder(label).encoding : undefined;
  } catch {
    return undefined;
  }
}
