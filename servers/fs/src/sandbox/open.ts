import { type BigIntStats, constants } from "node:fs";
import { type FileHandle, lstat, open } from "node:fs/promises";
import { ToolError } from "@org/mcp-shared";

export interface OpenFile {
  path: string;
  handle: FileHandle;
  stats: BigIntStats;
  size: number;
}

/** In case another program puts a link or a pipe in the file's place at the last moment. */
export const GUARD_FLAGS: number = constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Opens a regular file at a resolved path for as long as `work` takes. */
export async function withFile<Result>(
  path: string,
  work: (file: OpenFile) => Promise<Result>,
): Promise<Result> {
  // Merely opening a pipe or a device can have an effect.
  requireRegular(path, await lstat(path, { bigint: true }));
  const handle = await open(path, constants.O_RDONLY | GUARD_FLAGS);
  try {
    const stats = await handle.stat({ bigint: true });
    requireRegular(path, stats);
    return await work({ path, handle, stats, size: Number(stats.size) });
  } finally {
    await handle.close();
  }
}

export function requireRegular(path: string, stats: BigIntStats): void {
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
export async function readBytes(
  { handle, size }: OpenFile,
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
