// Finds the encoding in which text has to be appended to a file of any size.
import { isAscii } from "node:buffer";
import { withoutSplitCharacter } from "@org/mcp-shared/text/encoding";
import { type Codec, detectCodec } from "../../read/text/codec.ts";
import { requireText } from "../../read/text/format.ts";
import { HEAD_BYTES } from "../../sandbox/open.ts";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { type Content, readChunks } from "../journal/content.ts";

export async function findAppendCodec(
  path: string,
  content: Content,
  text: string,
  slices: TimeSlices,
): Promise<Codec> {
  const { codec, isTentative } = await requireText({ path, head: readHead(content) });
  // Every encoding that starts as ASCII also writes ASCII unchanged, so such text needs no search.
  if (!isTentative || isAscii(Buffer.from(text))) return codec;
  return (await detectCodec(await findNonAsciiPart(content, slices))) ?? codec;
}

function readHead(content: Content): Buffer {
  let head = Buffer.alloc(0);
  for (const chunk of readChunks(content)) {
    head = Buffer.concat([head, chunk.subarray(0, HEAD_BYTES - head.length)]);
    if (head.length === HEAD_BYTES) break;
  }
  return head;
}

/** Returns the first chunk with a byte beyond ASCII, and the next one in case that byte is last. */
async function findNonAsciiPart(content: Content, slices: TimeSlices): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (const chunk of readChunks(content)) {
    if (slices.isExpired) await slices.next();
    if (chunks.length === 2) return withoutSplitCharacter(Buffer.concat(chunks));
    if (chunks.length > 0 || !isAscii(chunk)) chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
