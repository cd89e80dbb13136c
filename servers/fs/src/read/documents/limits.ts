import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import type { OpenFile } from "../../sandbox/open.ts";

export const MAX_DOCUMENT_BYTES: number = 64 * 1024 ** 2;
export const PARSING_LIMITS = { maxWorkers: 2, maxSeconds: 60, maxHeapMib: 512 };
export const SPLIT_HINT = "Ask the user for a smaller part of it.";

/** Reads all of a file that cannot be used in parts, or throws if it is larger than `maxBytes`. */
export async function readWholeFile(file: OpenFile, maxBytes: number): Promise<Buffer> {
  if (file.size > maxBytes) {
    throw new ToolError("too_large", `${file.path} is larger than ${formatBytes(maxBytes)}.`, {
      hint: SPLIT_HINT,
    });
  }
  return file.size <= file.head.length ? file.head : file.readAll();
}
