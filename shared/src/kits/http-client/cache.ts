import { LRUCache } from "lru-cache";
import * as z from "zod";
import { tryParseJson } from "../../util/json.ts";
import type { Secrets } from "../../util/secrets.ts";
import type { SharedStore } from "../../util/shared-store.ts";
import type { Response } from "./reply.ts";

const MAX_BYTES = 32 * 1024 * 1024;
const MAX_ENTRIES = 1000;

/** The first line of an entry in the shared store. The body follows on the next line. */
const entryMetadata = z.object({
  url: z.url(),
  status: z.int(),
  headers: z.record(z.string(), z.union([z.string(), z.array(z.string())])),
  expiry: z.number(),
});

/**
 * Caches replies in memory, and also in the replicas' shared store. A store that is down counts as
 * a miss.
 */
export class ReplyCache {
  readonly #store: SharedStore | undefined;
  readonly #secrets: Secrets;
  readonly #memory = new LRUCache<string, Response>({
    max: MAX_ENTRIES,
    maxSize: MAX_BYTES,
    sizeCalculation: (response, key): number => response.bytes.length + key.length,
  });

  constructor(store: SharedStore | undefined, secrets: Secrets) {
    this.#store = store;
    this.#secrets = secrets;
  }

  async get(key: string): Promise<Response | undefined> {
    return this.#memory.get(key) ?? (this.#store && this.#getShared(this.#store, key));
  }

  async set(key: string, response: Response, seconds: number): Promise<void> {
    const ttl = Math.ceil(seconds * 1000);
    this.#memory.set(key, response, { ttl });
    const { url, status, headers, bytes } = response;
    const metadata = {
      url: this.#secrets.redactReply(url.href),
      status,
      headers,
      expiry: Date.now() + ttl,
    };
    await this.#store
      ?.set(
        `reply ${key}`,
        Buffer.concat([Buffer.from(`${JSON.stringify(metadata)}\n`), bytes]),
        ttl,
      )
      .catch(() => undefined);
  }

  async #getShared(store: SharedStore, key: string): Promise<Response | undefined> {
    const entry = await store.get(`reply ${key}`).catch(() => undefined);
    if (!entry) return undefined;
    const end = entry.indexOf("\n");
    const { data } = entryMetadata.safeParse(tryParseJson(entry.toString("utf8", 0, end)));
    if (!data) return undefined;
    const response = { ...data, url: new URL(data.url), bytes: entry.subarray(end + 1) };
    this.#memory.set(key, response, { ttl: Math.max(data.expiry - Date.now(), 1) });
    return response;
  }
}
