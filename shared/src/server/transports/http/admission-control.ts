import type { ServerResponse } from "node:http";
import { RateLimiterMemory } from "rate-limiter-flexible";
import { formatBytes } from "../../../util/text/format.ts";
import type { CommonOptions } from "../../options/common.ts";
import { tryLater } from "./http-error.ts";

const MAX_HELD_BYTES = 256 * 1024 ** 2;

/** Refuses what this replica has no room for. Nothing is queued. */
export class Load {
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

  /** Counts a request until its response closes. Returns the way to reserve room for its body. */
  async admit(
    caller: string | undefined,
    response: ServerResponse,
  ): Promise<(bytes: number) => void> {
    const { rateLimit, maxConcurrent } = this.#options;
    await this.#rates.consume(caller ?? "").catch(() => {
      throw tryLater(429, `A caller may send ${rateLimit} requests a second (--rate-limit).`);
    });
    if (this.#running >= maxConcurrent) {
      throw tryLater(503, `${maxConcurrent} requests are already under way (--max-concurrent).`);
    }
    // It has had its "close" already, so it would be counted for ever.
    if (response.destroyed) throw tryLater(503, "The client has gone.");

    let own = 0;
    this.#running += 1;
    response.once("close", () => {
      this.#running -= 1;
      this.#heldBytes -= own;
    });
    return (bytes): void => {
      if (this.#heldBytes + bytes > MAX_HELD_BYTES) {
        throw tryLater(503, `The requests under way already hold ${formatBytes(MAX_HELD_BYTES)}.`);
      }
      own += bytes;
      this.#heldBytes += bytes;
    };
  }
}
