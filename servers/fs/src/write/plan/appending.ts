import { isAscii } from "node:buffer";
import { codecOf } from "../../read/text/decoded.ts";
import { requireText } from "../../read/text/format.ts";
import { HEAD_BYTES } from "../../sandbox/open.ts";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import { encodeExactly } from "../edits/apply.ts";
import { type Content, readChunks } from "../journal/content.ts";

/** `text` in the encoding of the file that it is to follow. */
export async function encodeToFollow(
  path: string,
  content: Content,
  text: string,
  slices: TimeSlices,
): Promise<Buffer> {
  const encodeLike = async (sample: Buffer): Promise<Buffer> =>
    encodeExactly(text, codecOf(sample, await requireText({ path, head: sample })));
  const head = await sampleOf(content, slices, () => 0);
  await requireText({ path, head });
  // UTF-16 shows at once, by its NUL bytes, and all other encodings agree on ASCII.
  if (head.includes(0) || isAscii(Buffer.from(text))) return encodeLike(head);
  return encodeLike(await sampleOf(content, slices, untellingStart));
}

/** How much of a sample to pass over, because it is ASCII and so tells nothing of the encoding. */
function untellingStart(sample: Buffer): number {
  const telling = isAscii(sample) ? sample.length : sample.findIndex((byte) => byte > 0x7f);
  return telling < HEAD_BYTES / 2 || sample.includes(0) ? 0 : telling - 1;
}

/** The first `HEAD_BYTES` of which `toPass` wants none passed over. */
async function sampleOf(
  content: Content,
  slices: TimeSlices,
  toPass: (sample: Buffer) => number,
): Promise<Buffer> {
  let sample = Buffer.alloc(0);
  for (const chunk of readChunks(content)) {
    if (slices.isExpired) await slices.next();
    sample = Buffer.concat([sample, chunk]);
    if (sample.length < HEAD_BYTES) continue;
    const passed = toPass(sample);
    if (passed === 0) break;
    sample = sample.subarray(passed);
  }
  return sample.subarray(0, HEAD_BYTES);
}
