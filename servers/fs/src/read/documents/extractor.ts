import { createHash } from "node:crypto";
import { extname } from "node:path";
import { shrinkWhenIdle, ToolError } from "@org/mcp-shared";
import type { ReadOptions } from "@org/mcp-shared/documents";
import { detectContainer } from "@org/mcp-shared/documents/sniff";
import { WorkerPool } from "@org/mcp-shared/workers";
import { LRUCache } from "lru-cache";
import { PARSING_LIMITS, SPLIT_HINT } from "./limits.ts";

const MAX_CACHED_BYTES = 64 * 1024 ** 2;

/** A smaller PDF is read before a second worker has started. */
const MIN_SPLIT_BYTES = 512 * 1024;
const HALVES = ["first", "second"] as const;

export interface TextJob extends Pick<ReadOptions, "half"> {
  bytes: Uint8Array;
  name: string;
}

/** With a `page`, the bytes are a PDF. Without one, they are an image to scale down. */
export interface ImageJob {
  bytes: Uint8Array;
  page: number | undefined;
  /** The most bytes that the JPEG image may have. */
  maxBytes: number;
}

export interface ImageResult {
  jpeg: Uint8Array;
  /** Says how the image differs from the file. */
  note: string;
}

/**
 * Converts documents to UTF-8 text or to images, in workers. Recent texts are cached, so that
 * paging parses a document only once.
 */
export class Extractor {
  readonly #pool = new WorkerPool<TextJob, string>({
    entry: new URL("extract.entry.js", import.meta.url),
    ...PARSING_LIMITS,
  });
  readonly #imagePool = new WorkerPool<ImageJob, ImageResult>({
    entry: new URL("image.entry.js", import.meta.url),
    ...PARSING_LIMITS,
    maxWorkers: 1,
    // The decoder holds about 14 bytes for each pixel.
    maxHeapMib: 1024,
  });
  readonly #cache = new LRUCache<string, Buffer>({
    max: 100,
    maxSize: MAX_CACHED_BYTES,
    sizeCalculation: (text): number => text.length + 1,
  });

  constructor() {
    // A document costs only time to read again, so few are kept.
    shrinkWhenIdle(this.#cache, 1 / 64);
  }

  async extract(path: string, bytes: Buffer, signal: AbortSignal): Promise<Buffer> {
    const key = createHash("sha256").update(bytes).digest("hex") + extname(path);
    const text = this.#cache.get(key) ?? Buffer.from(await this.#parse(path, bytes, signal));
    this.#cache.set(key, text);
    return text;
  }

  toImage(path: string, job: ImageJob, signal: AbortSignal): Promise<ImageResult> {
    return this.#imagePool.run(
      job,
      { subject: path, hint: "Ask the user for a smaller copy." },
      signal,
    );
  }

  async #parse(path: string, bytes: Buffer, signal: AbortSignal): Promise<string> {
    const read = (half?: TextJob["half"]): Promise<string> =>
      this.#pool.run({ bytes, name: path, half }, { subject: path, hint: SPLIT_HINT }, signal);
    if (bytes.length < MIN_SPLIT_BYTES || detectContainer(bytes) !== "pdf") return read();
    try {
      return (await Promise.all(HALVES.map(read))).join("");
    } catch (error) {
      // A half may have no text although the whole has some, so only the whole can be refused.
      if (error instanceof ToolError && error.code === "unsupported") return read();
      throw error;
    }
  }
}
