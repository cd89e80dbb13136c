import { isAscii, isUtf8 } from "node:buffer";

const META_CHARSET = /<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w.:-]+)/i;
const XML_ENCODING = /^<\?xml\s[^<>]*?encoding\s*=\s*["']([\w.:-]+)/;

/** The encoding that HTML or XML declares in `start`, its first few thousand characters. */
export function charsetInMarkup(bytes: Buffer, start: string, isHtml: boolean): string | undefined {
  // A tag often outlives a move to UTF-8, and other encodings are almost never valid UTF-8.
  if (!isAscii(bytes) && isUtf8(bytes)) return undefined;
  const meta = isHtml ? META_CHARSET.exec(start.replace(/<!--.*?(-->|$)/gs, "")) : null;
  const label = (meta ?? XML_ENCODING.exec(start))?.[1];
  // Real UTF-16 has a byte-order mark, which overrules any label.
  return label && !/^utf-?16/i.test(label) ? label : undefined;
}
