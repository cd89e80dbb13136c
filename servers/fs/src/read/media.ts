import { extname } from "node:path";
import { MAX_MEDIA_BYTES, Media, ToolError } from "@org/mcp-shared";
import { detectContainer } from "@org/mcp-shared/documents/sniff";
import type { OpenFile } from "../sandbox/open.ts";
import { MAX_DOCUMENT_BYTES, readWholeFile } from "./documents/limits.ts";

const SNIFFED_BYTES = 4096;
const SCALABLE_TYPE = /^image\/(png|jpeg|gif|webp|bmp)$/;

interface MediaType {
  mimeType: string;
  extensions: string[];
  /** The signature is tested on the first bytes, read as Latin-1. */
  signature: RegExp;
}

const TYPES: MediaType[] = [
  { mimeType: "image/png", extensions: [".png"], signature: /^\x89PNG\r\n/ },
  { mimeType: "image/jpeg", extensions: [".jpg", ".jpeg"], signature: /^\xff\xd8\xff/ },
  { mimeType: "image/gif", extensions: [".gif"], signature: /^GIF8[79]a/ },
  { mimeType: "image/webp", extensions: [".webp"], signature: /^RIFF.{4}WEBP/s },
  { mimeType: "image/bmp", extensions: [".bmp"], signature: /^BM.{13}\0{3}/s },
  { mimeType: "audio/wav", extensions: [".wav"], signature: /^(RIFF|RF64).{4}WAVE/s },
  { mimeType: "audio/ogg", extensions: [".ogg"], signature: /^OggS/ },
  { mimeType: "audio/flac", extensions: [".flac"], signature: /^fLaC/ },
  { mimeType: "audio/mpeg", extensions: [".mp3"], signature: /^(ID3|\xff[\xe0-\xfd])/ },
  {
    mimeType: "image/svg+xml",
    extensions: [".svg"],
    signature: /^(\xef\xbb\xbf)?\s*(<.*)?<svg[\s>]/s,
  },
];

export const UNKNOWN_TYPE = "application/octet-stream";

/**
 * Finds the type of a file that has the extension of an image or a sound. The bytes decide, because
 * a model's API refuses a whole request if one image has the wrong type. Returns `undefined` if the
 * bytes are neither an image nor a sound, and `UNKNOWN_TYPE` for any other extension.
 */
export function detectMediaType(path: string, bytes: Buffer): string | undefined {
  const extension = extname(path).toLowerCase();
  if (!TYPES.some(({ extensions }) => extensions.includes(extension))) return UNKNOWN_TYPE;
  const start = bytes.toString("latin1", 0, SNIFFED_BYTES);
  return TYPES.find(({ signature }) => signature.test(start))?.mimeType;
}

/** Reads a file for `read_media_file`. Without a `mimeType`, the bytes have to be made an image. */
export async function readMediaSource(
  file: OpenFile,
  page: number | undefined,
): Promise<{ path: string; bytes: Buffer; mimeType?: string }> {
  const { path, head, size } = file;
  const isPdf = detectContainer(head) === "pdf";
  if (page && !isPdf) {
    throw new ToolError("invalid_arguments", `${path} is not a PDF, so it has no pages to draw.`, {
      hint: "Leave out page.",
    });
  }
  const mimeType = detectMediaType(path, head);
  const isOverLimit = size > MAX_MEDIA_BYTES;
  if (page || (isOverLimit && SCALABLE_TYPE.test(mimeType ?? ""))) {
    return { path, bytes: await readWholeFile(file, MAX_DOCUMENT_BYTES) };
  }
  if (isOverLimit && isPdf) {
    throw new ToolError("too_large", `${path} has ${size} bytes, and is too large to send whole.`, {
      hint: "Give a page to see it as an image, or use read_text_file for the text.",
    });
  }
  Media.checkSize(path, size);
  if (mimeType) return { path, bytes: await file.readAll(), mimeType };
  throw new ToolError("unsupported", `${path} is not the image or sound that its name says.`, {
    hint: "If it may be text, try read_text_file.",
  });
}
