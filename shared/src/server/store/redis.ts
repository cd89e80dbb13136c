import { createHash } from "node:crypto";
import { Redis } from "ioredis";
import { messageOf } from "../../util/errors.ts";
import type { Logger } from "../../util/log.ts";
import type { SharedStore } from "../../util/shared-store.ts";

/** A Redis that hangs must cost a read little more than one that has gone. */
const TIMEOUT_MS = 1000;
const RECONNECT_MS = 500;
/** Part of every key, so that a release with other values never reads this one's. */
const FORMAT = "v1";

/** Resolves once Redis has answered or failed to: a server starts either way. */
export async function openRedis(url: string, server: string, log: Logger): Promise<SharedStore> {
  const redis = new Redis(url, {
    lazyConnect: true,
    // A command fails at once, and is never replayed after its call has ended.
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    connectTimeout: 2 * TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
    retryStrategy: (): number => RECONNECT_MS,
  });
  let isReported = false;
  redis.on("error", (error) => {
    if (!isReported) {
      log.warn(
        `Redis cannot be reached: ${messageOf(error)}. Reads go on, and confirmations fail.`,
      );
    }
    isReported = true;
  });
  redis.on("ready", () => {
    if (isReported) log.info("Redis is back.");
    isReported = false;
  });
  await redis.connect().catch(() => undefined);

  // Hashed, because a request's key holds its address, and that may hold an API key.
  const named = (key: string): string =>
    `mcp-${server}:${FORMAT}:${createHash("sha256").update(key).digest("base64url")}`;
  return {
    get isUp(): boolean {
      return redis.status === "ready";
    },
    get: async (key) => (await redis.getBuffer(named(key))) ?? undefined,
    async set(key, value, lifeMs): Promise<void> {
      await redis.set(named(key), value, "PX", Math.ceil(lifeMs));
    },
    remove: async (key) => (await redis.del(named(key))) === 1,
    async claim(key, lifeMs): Promise<number> {
      if (await redis.set(named(key), "", "PX", Math.ceil(lifeMs), "NX")) return 0;
      return Math.max(await redis.pttl(named(key)), 1);
    },
    close: () => redis.disconnect(),
  };
}
