import { createHash } from "node:crypto";
import { WorkerPool } from "@org/mcp-shared/workers";
import { LRUCache } from "lru-cache";
import { PARSING_LIMITS, SPLIT_HINT } from "./limits.ts";

const MAX_CACHED_BYTES = 64 * 1024 ** 2;

/**
 * Converts documents to UTF-8 text. Recent results are cached, so that paging parses a document
 * only once.
 */
export class Extractor {
  readonly #pool = new WorkerPool<Uint8Array, string>({
    entry: new URL("extract.entry.js", import.meta.url),
    ...PARSING_LIMITS,
  });
  readonly #cache = new LRUCache<string, Buffer>({
    max: 100,
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (text): number => text.length + 1,
  });

  async extract(path: string, bytes: Buffer, signal: AbortSignal): Promise<Buffer> {
    const key = createHash("sha256").update(bytes).digest("hex");
    const text =
      this.#cache.get(key) ??
      Buffer.from(await this.#pool.run(bytes, { subject: path, hint: SPLIT_HINT }, signal));
    this.#cache.set(key, text);
    return text;
  }
}
