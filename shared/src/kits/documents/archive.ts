import { type Unzipped, unzipSync, zipSync } from "fflate";
import { formatBytes } from "../../util/text/format.ts";
import { LimitError } from "../workers/jobs.ts";

const MAX_UNPACKED_BYTES = 128 * 1024 ** 2;

/** A part never unpacks to more than the size that it declares. */
export function xmlPartsOf(bytes: Buffer): Unzipped {
  let total = 0;
  return unzipSync(bytes, {
    filter({ name, size, originalSize }): boolean {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      total += Math.max(size, originalSize);
      if (total <= MAX_UNPACKED_BYTES) return true;
      throw new LimitError(`unpacks to more than ${formatBytes(MAX_UNPACKED_BYTES)}`);
    },
  });
}

/** The parsers unpack without a limit, so they get an archive in which nothing is compressed. */
export function repack(parts: Unzipped): Buffer {
  const { buffer, byteOffset, length } = zipSync(parts, { level: 0 });
  return Buffer.from(buffer, byteOffset, length);
}
