import { isAscii, isUtf8 } from "node:buffer";
import { ToolError, tryParseJson } from "@org/mcp-shared";
import type { Reply } from "@org/mcp-shared/http";
import { decodeText, formatBytes } from "@org/mcp-shared/text";

const SNIFFED_BYTES = 8192;
const HTML_TYPE = /^(text\/html|application\/xhtml\+xml)$/;
const TEXT_TYPE = /^text\/|[/+](json|xml|yaml)$/;
const MEDIA_TYPE = /^(image|audio|video|font)\/|^application\/pdf$/;
const HTML_START = /^\s*<(!doctype html|!--|html|head|body|meta|title|div|p|h1|table)\b/i;
const META_CHARSET = /<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w.:-]+)/i;
const XML_ENCODING = /^<\?xml\s[^<>]*?encoding\s*=\s*["']([\w.:-]+)/;

export interface Body {
  kind: "html" | "text";
  text: string;
}

/** Decodes a reply, and tells HTML from other text. Throws `unsupported` for what is neither. */
export function readBody(reply: Reply): Body {
  const { mediaType, bytes } = reply;
  const start = decodeText(bytes.subarray(0, SNIFFED_BYTES), reply.charset);
  const isText = TEXT_TYPE.test(mediaType);
  // Servers mislabel in both directions, so the bytes have a say.
  if (looksBinary(start) || (!isText && MEDIA_TYPE.test(mediaType))) {
    const type = mediaType && !isText ? mediaType : "binary data";
    const message = `The reply is ${type} (${formatBytes(bytes.length)}), which is not text.`;
    throw new ToolError("unsupported", message, {
      hint: "Look for an HTML, JSON or plain-text version of it.",
    });
  }
  const isHtml = HTML_TYPE.test(mediaType) || (!isText && HTML_START.test(start));
  const text = reply.text(reply.charset ?? charsetInMarkup(bytes, start, isHtml));
  return { kind: isHtml && !isJson(text) ? "html" : "text", text };
}

function looksBinary(start: string): boolean {
  const controls = start.match(/[^\P{Cc}\t\n\f\r]/gu)?.length ?? 0;
  // A stray control code is no proof, and a log has an escape code for each colour.
  const escapes = start.split("\u001b").length - 1;
  return start.startsWith("%PDF-") || controls - escapes > Math.max(2, start.length / 50);
}

function charsetInMarkup(bytes: Buffer, start: string, isHtml: boolean): string | undefined {
  // A tag often outlives a move to UTF-8, and other encodings are almost never valid UTF-8.
  if (!isAscii(bytes) && isUtf8(bytes)) return undefined;
  const meta = isHtml ? META_CHARSET.exec(start.replace(/<!--.*?(-->|$)/gs, "")) : null;
  const label = (meta ?? XML_ENCODING.exec(start))?.[1];
  // Real UTF-16 has a byte-order mark, which overrules any label.
  return label && !/^utf-?16/i.test(label) ? label : undefined;
}

function isJson(text: string): boolean {
  return /^\s*[[{]/.test(text) && tryParseJson(text) !== undefined;
}
