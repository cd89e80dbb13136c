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
import { GUARD_FLAGS } from "../../sandbox/open.ts";
import type { TimeSlices } from "../../sandbox/time-slices.ts";

const CHUNK_BYTES = 1024 * 1024;
const SHORT_BYTES = 16 * 1024;

/**
 * A range of bytes in a file. If the range has a `fingerprint`, reading fails once the file has
 * changed.
 */
interface FileRange {
  path: string;
  offset: number;
  size: number;
  fingerprint?: string;
  /** The file, if it is held open. The range then stays readable after the file is deleted. */
  fd?: number | undefined;
}

/**
 * The bytes of a file, as a list of buffers and file ranges, so that a large file is never in
 * memory.
 */
export interface Content {
  size: number;
  /** The parts are `undefined` if only the hash of the bytes is known. */
  parts: Array<Buffer | FileRange> | undefined;
  sha256?: string | undefined;
  /** The fingerprint of the file that held exactly these bytes. */
  fingerprint?: string;
}

/** Identifies one version of a file without reading it. */
export function fileFingerprint({ ino, size, mtimeNs }: BigIntStats): string {
  return `${ino}:${size}:${mtimeNs}`;
}

export function fileContent(path: string, stats: BigIntStats): Content {
  const size = Number(stats.size);
  const fingerprint = fileFingerprint(stats);
  return { size, fingerprint, parts: [{ path, offset: 0, size, fingerprint }] };
}

export function bufferContent(bytes: Buffer): Content {
  return { size: bytes.length, parts: [bytes] };
}

/**
 * Returns a content with `bytes` at its end. Short parts are joined, so that thousands of appends
 * do not make thousands of parts.
 */
export function appendBytes({ size, parts = [] }: Content, bytes: Buffer): Content {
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

export function* readChunks({ parts }: Content): Generator<Buffer> {
  if (!parts) throw damagedBackupError();
  for (const part of parts) {
    if ("path" in part) {
      yield* readRange(part);
    } else {
      for (let at = 0; at < part.length; at += CHUNK_BYTES) {
        yield part.subarray(at, at + CHUNK_BYTES);
      }
    }
  }
}

/**
 * Reads a whole content into memory. The hash is recorded too, so that a change replaces the file
 * only if it still holds the bytes that were read.
 */
export function readContent(content: Content): Buffer {
  const bytes = Buffer.concat([...readChunks(content)]);
  recordHash(content, createHash("sha256").update(bytes).digest("hex"));
  return bytes;
}

/**
 * Reads `content` in chunks, writes the chunks to `fd` if given, and records or checks the hash.
 */
export async function streamContent(
  content: Content,
  slices: TimeSlices,
  fd?: number,
): Promise<void> {
  const hash = createHash("sha256");
  for (const chunk of readChunks(content)) {
    if (slices.isExpired) await slices.next();
    hash.update(chunk);
    for (let position = 0; fd !== undefined && position < chunk.length; ) {
      position += writeSync(fd, chunk, position);
    }
  }
  recordHash(content, hash.digest("hex"));
}

function recordHash(content: Content, sha256: string): void {
  content.sha256 ??= sha256;
  if (content.sha256 === sha256) return;
  const [first] = content.parts ?? [];
  throw first && "path" in first && first.fingerprint
    ? concurrentChangeError(first.path)
    : damagedBackupError();
}

/** Whether `found` has the bytes of `expected`. */
export async function hasSameBytes(
  found: Content,
  expected: Content,
  slices: TimeSlices,
): Promise<boolean> {
  if (found.size !== expected.size) return false;
  // A fingerprint is used only without a hash, because two writes within one clock tick can leave
  // the same fingerprint.
  if (expected.sha256 === undefined) {
    return found.fingerprint !== undefined && found.fingerprint === expected.fingerprint;
  }
  if (found.sha256 === undefined) await streamContent(found, slices);
  return found.sha256 === expected.sha256;
}

export function concurrentChangeError(path: string): ToolError {
  return new ToolError(
    "conflict",
    `Another program changed ${path} meanwhile, so nothing was saved.`,
    { details: { changed: path } },
  );
}

export function damagedBackupError(): ToolError {
  return new ToolError("conflict", "The journal's copy of a file is missing or damaged.", {
    hint: "Tell the user that it cannot be restored from the journal.",
  });
}

function* readRange(range: FileRange): Generator<Buffer> {
  const { path, offset, size, fingerprint } = range;
  const fd = range.fd ?? openSync(path, constants.O_RDONLY | GUARD_FLAGS);
  try {
    for (let position = 0; position < size; ) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, size - position));
      const count = readSync(fd, chunk, 0, chunk.length, offset + position);
      if (count === 0) throw fingerprint ? concurrentChangeError(path) : damagedBackupError();
      position += count;
      yield chunk.subarray(0, count);
    }
    if (fingerprint && fingerprint !== fileFingerprint(fstatSync(fd, { bigint: true }))) {
      throw concurrentChangeError(path);
    }
  } finally {
    if (range.fd === undefined) closeSync(fd);
  }
}
