import { type BigIntStats, constants, fstatSync, lstatSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { ToolError } from "@org/mcp-shared";

export const HEAD_BYTES: number = 64 * 1024;

export interface OpenFile {
  path: string;
  handle: FileHandle;
  stats: BigIntStats;
  size: number;
  /** The first `HEAD_BYTES`, which for most files is all. */
  head: Buffer;
}

/** In case another program puts a link or a pipe in the file's place at the last moment. */
export const GUARD_FLAGS: number = constants.O_NOFOLLOW | constants.O_NONBLOCK;

/**
 * Opens a regular file at a resolved path for as long as `work` takes. Its facts are fetched
 * synchronously, as trips through the thread pool would be most of a small read's time.
 */
export async function withFile<Result>(
  path: string,
  work: (file: OpenFile) => Promise<Result>,
): Promise<Result> {
  // Merely opening a pipe or a device can have an effect.
  requireRegular(path, lstatSync(path, { bigint: true }));
  const handle = await open(path, constants.O_RDONLY | GUARD_FLAGS);
  try {
    const stats = fstatSync(handle.fd, { bigint: true });
    requireRegular(path, stats);
    const file = { path, handle, stats, size: Number(stats.size) };
    return await work({ ...file, head: await readFromDisk(file, 0, HEAD_BYTES) });
  } finally {
    await handle.close();
  }
}

function requireRegular(path: string, stats: BigIntStats): void {
  if (stats.isFile()) return;
  if (stats.isDirectory()) {
    throw new ToolError("invalid_arguments", `EISDIR: ${path} is a directory.`, {
      hint: "Name a file. list_directory shows those in a directory.",
    });
  }
  const kind = stats.isFIFO() ? "a named pipe (FIFO)" : "a socket or a device";
  throw new ToolError("unsupported", `${path} is ${kind}, not a regular file.`, {
    hint: "Use a regular file. get_file_info describes this one.",
  });
}

/** Up to `length` bytes from `position`; fewer only at the end of the file. */
export async function readBytes(file: OpenFile, position: number, length: number): Promise<Buffer> {
  return file.head.length < HEAD_BYTES
    ? file.head.subarray(position, position + length)
    : readFromDisk(file, position, length);
}

async function readFromDisk(
  { handle, size }: Pick<OpenFile, "handle" | "size">,
  position: number,
  length: number,
): Promise<Buffer> {
  // Files that the system makes up on demand report a size of 0.
  const buffer = Buffer.allocUnsafe(
    size > 0 ? Math.max(Math.min(length, size - position), 0) : length,
  );
  let filled = 0;
  while (filled < buffer.length) {
    const { bytesRead } = await handle.read(
      buffer,
      filled,
      buffer.length - filled,
      position + filled,
    );
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return buffer.subarray(0, filled);
}
