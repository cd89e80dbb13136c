import type { ServerResponse } from "node:http";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { formatBytes } from "../../../util/text/format.ts";
import type { CommonOptions } from "../../options/common.ts";
import { retryLater } from "./http-error.ts";

const MAX_HELD_BYTES = 256 * 1024 ** 2;

/**
 * Refuses the requests that exceed this replica's rate, concurrency or memory limit. Nothing is
 * queued.
 */
export class AdmissionControl {
  readonly #options: CommonOptions;
  readonly #rates: RateLimiterMemory;
  #running = 0;
  #heldBytes = 0;

  constructor(options: CommonOptions) {
    this.#options = options;
    this.#rates = new RateLimiterMemory({ points: options.rateLimit, duration: 1 });
  }

  get running(): number {
    return this.#running;
  }

  /**
   * Counts a request until its response closes. Returns a function that reserves memory for its
   * body.
   */
  async admit(
    caller: string | undefined,
    response: ServerResponse,
  ): Promise<(bytes: number) => void> {
    const { rateLimit, maxConcurrent } = this.#options;
    await this.#rates.consume(caller ?? "").catch(() => {
      throw retryLater(429, `A caller may send ${rateLimit} requests a second (--rate-limit).`);
    });
    if (this.#running >= maxConcurrent) {
      throw retryLater(503, `${maxConcurrent} requests are already under way (--max-concurrent).`);
    }
    // The "close" event of this response has already fired, so the request would be counted for
    // ever.
    if (response.destroyed) throw retryLater(503, "The client has gone.");

    let reservedBytes = 0;
    this.#running += 1;
    response.once("close", () => {
      this.#running -= 1;
      this.#heldBytes -= reservedBytes;
    });
    return (bytes): void => {
      if (this.#heldBytes + bytes > MAX_HELD_BYTES) {
        throw retryLater(
          503,
          `The requests under way already hold ${formatBytes(MAX_HELD_BYTES)}.`,
        );
      }
      reservedBytes += bytes;
      this.#heldBytes += bytes;
    };
  }
}
