import { createHash } from "node:crypto";
import {
  type BigIntStats,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readSync,
  writeSync,
} from "node:fs";
import { ToolError } from "@org/mcp-shared";
import { GUARD_FLAGS } from "../sandbox/open.ts";
import type { TimeSlices } from "../scheduling/time-slices.ts";

const CHUNK_BYTES = 1024 * 1024;
const SHORT_BYTES = 16 * 1024;

/** A stretch of a file. With a `stamp`, reading it fails if the file has changed. */
interface Stretch {
  path: string;
  offset: number;
  size: number;
  stamp?: string;
}

/** The bytes of a file, wherever they lie, so that a large one is never in memory. */
export interface Content {
  size: number;
  /** `undefined` if the bytes are known only by their hash. */
  parts: Array<Buffer | Stretch> | undefined;
  sha256?: string | undefined;
  /** The state of the file that held just these bytes. */
  stamp?: string;
}

export function stampOf({ ino, size, mtimeNs }: BigIntStats): string {
  return `${ino}:${size}:${mtimeNs}`;
}

export function contentAt(path: string, stats: BigIntStats): Content {
  const [size, stamp] = [Number(stats.size), stampOf(stats)];
  return { size, stamp, parts: [{ path, offset: 0, size, stamp }] };
}

export function contentOf(bytes: Buffer): Content {
  return { size: bytes.length, parts: [bytes] };
}

/** Short additions are joined, so that thousands of them do not make thousands of parts. */
export function extended({ size, parts = [] }: Content, bytes: Buffer): Content {
  const last = parts.at(-1);
  return {
    size: size + bytes.length,
    parts:
      Buffer.isBuffer(last) && last.length < SHORT_BYTES
        ? parts.with(-1, Buffer.concat([last, bytes]))
        : [...parts, bytes],
  };
}

export function bytesInMemory({ parts = [] }: Content): number {
  return parts.reduce((sum, part) => sum + (Buffer.isBuffer(part) ? part.length : 0), 0);
}

export function* chunksOf({ parts }: Content): Generator<Buffer> {
  if (!parts) throw damaged();
  for (const part of parts) {
    if ("path" in part) {
      yield* readStretch(part);
    } else {
      for (let at = 0; at < part.length; at += CHUNK_BYTES) {
        yield part.subarray(at, at + CHUNK_BYTES);
      }
    }
  }
}

/** Notes the hash too, so that the very bytes that were read are the ones to be replaced. */
export function bytesOf(content: Content): Buffer {
  const bytes = Buffer.concat([...chunksOf(content)]);
  noteHash(content, createHash("sha256").update(bytes).digest("hex"));
  return bytes;
}

/** Reads `content` through, into `fd` if there is one, and notes or checks its hash. */
export async function pour(content: Content, slices: TimeSlices, fd?: number): Promise<void> {
  const hash = createHash("sha256");
  for (const chunk of chunksOf(content)) {
    if (slices.isUsedUp) await slices.next();
    hash.update(chunk);
    for (let done = 0; fd !== undefined && done < chunk.length; ) {
      done += writeSync(fd, chunk, done);
    }
  }
  noteHash(content, hash.digest("hex"));
}

function noteHash(content: Content, sha256: string): void {
  content.sha256 ??= sha256;
  if (content.sha256 === sha256) return;
  const [first] = content.parts ?? [];
  throw first && "path" in first && first.stamp ? changedMeanwhile(first.path) : damaged();
}

/** Whether `found` has the bytes of `expected`. */
export async function isSame(
  found: Content,
  expected: Content,
  slices: TimeSlices,
): Promise<boolean> {
  if (found.size !== expected.size) return false;
  // A stamp is the weaker proof, as two writes within a tick of the clock can leave the same one.
  if (expected.sha256 === undefined) {
    return found.stamp !== undefined && found.stamp === expected.stamp;
  }
  if (found.sha256 === undefined) await pour(found, slices);
  return found.sha256 === expected.sha256;
}

export function changedMeanwhile(path: string): ToolError {
  return new ToolError(
    "conflict",
    `Another program changed ${path} meanwhile, so nothing was saved.`,
    { details: { changed: path } },
  );
}

export function damaged(): ToolError {
  return new ToolError("conflict", "The journal's copy of a file is missing or damaged.", {
    hint: "Tell the user that it cannot be restored from the journal.",
  });
}

function* readStretch({ path, offset, size, stamp }: Stretch): Generator<Buffer> {
  const fd = openSync(path, constants.O_RDONLY | GUARD_FLAGS);
  try {
    for (let done = 0; done < size; ) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - done));
      const count = readSync(fd, chunk, 0, chunk.length, offset + done);
      if (count === 0) throw stamp ? changedMeanwhile(path) : damaged();
      done += count;
      yield chunk.subarray(0, count);
    }
    if (stamp && stamp !== stampOf(fstatSync(fd, { bigint: true }))) throw changedMeanwhile(path);
  } finally {
    closeSync(fd);
  }
}
