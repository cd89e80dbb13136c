// The file handling and the limits that the readers of all formats share. It runs in the worker.
import { closeSync, constants, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatBytes } from "@org/mcp-shared/text";
import { LimitError, UnsupportedInputError } from "@org/mcp-shared/workers";
import { MAX_ENTRIES, MAX_UNPACKED_BYTES } from "./jobs.ts";

export function openSource(source: string): number {
  return openSync(source, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
}

export function checkSize(bytes: number): void {
  if (bytes <= MAX_UNPACKED_BYTES) return;
  throw new LimitError(`unpacks to more than ${formatBytes(MAX_UNPACKED_BYTES)}`);
}

export function checkCount(count: number): void {
  if (count <= MAX_ENTRIES) return;
  throw new LimitError(`has more than ${MAX_ENTRIES.toLocaleString("en-US")} entries`);
}

/** Writes the content of entry `index`, and returns its size. `inspect` sees every chunk. */
export async function saveEntry(
  folder: string,
  index: number,
  chunks: AsyncIterable<unknown>,
  inspect?: (chunk: Buffer) => void,
): Promise<number> {
  const fd = onStateDirectory(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, `${index}`), "w", 0o600);
  });
  let size = 0;
  try {
    for await (const chunk of chunks) {
      if (!Buffer.isBuffer(chunk)) throw new TypeError("An archive gave a chunk that is not bytes");
      size += chunk.length;
      inspect?.(chunk);
      onStateDirectory(() => writeFileSync(fd, chunk));
    }
    return size;
  } finally {
    closeSync(fd);
  }
}

function onStateDirectory<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UnsupportedInputError(
      `cannot be unpacked, because the state directory cannot be written (${error instanceof Error && "code" in error ? error.code : error})`,
      "Ask the user to free some disk space, or to pass a usable --state-dir.",
    );
  }
}

/** Whether an error is a library's complaint about the archive's bytes. */
export function isDamage(error: unknown): boolean {
  const isOurs = error instanceof LimitError || error instanceof UnsupportedInputError;
  return error instanceof Error && !isOurs && !("syscall" in error);
}
