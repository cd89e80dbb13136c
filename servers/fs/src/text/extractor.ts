import { createHash } from "node:crypto";
import { WorkerPool } from "@org/mcp-shared/workers";
import { LRUCache } from "lru-cache";
import { PARSING_LIMITS, SPLIT_HINT } from "./document-limits.ts";

const MAX_KEPT_BYTES = 64 * 1024 ** 2;

/** Turns documents into UTF-8 text, and keeps the latest so that paging parses each once. */
export class Extractor {
  readonly #pool = new WorkerPool<Uint8Array, string>({
    entry: new URL("extract.entry.js", import.meta.url),
    ...PARSING_LIMITS,
  });
  readonly #texts = new LRUCache<string, Buffer>({
    max: 100,
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: (text): number => text.length + 1,
  });

  async textOf(path: string, bytes: Buffer, signal: AbortSignal): Promise<Buffer> {
    const key = createHash("sha256").update(bytes).digest("hex");
    const text =
      this.#texts.get(key) ??
      Buffer.from(await this.#pool.run(bytes, { subject: path, hint: SPLIT_HINT }, signal));
    this.#texts.set(key, text);
    return text;
  }
}
