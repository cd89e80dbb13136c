import { createHash } from "node:crypto";
import { Redis } from "ioredis";
import { messageOf } from "../../util/errors.ts";
import type { Logger } from "../../util/log.ts";
import type { SharedStore } from "../../util/shared-store.ts";

/** The timeout is short, so that a Redis that hangs delays a call only briefly. */
const TIMEOUT_MS = 1000;
const RECONNECT_MS = 500;
/**
 * This version is part of every key, so that a release with another format never reads these
 * values.
 */
const FORMAT = "v1";

/**
 * Connects to Redis. It resolves even if the connection fails, because a server can start without
 * Redis.
 */
export async function openRedis(url: string, server: string, log: Logger): Promise<SharedStore> {
  const redis = new Redis(url, {
    lazyConnect: true,
    // Without a connection, a command fails at once. It is never sent later, when its call has
    // ended.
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

  // Keys are hashed, because the key of a cached reply holds a URL, which may hold an API key.
  const redisKey = (key: string): string =>
    `mcp-${server}:${FORMAT}:${createHash("sha256").update(key).digest("base64url")}`;
  return {
    get isUp(): boolean {
      return redis.status === "ready";
    },
    get: async (key) => (await redis.getBuffer(redisKey(key))) ?? undefined,
    async set(key, value, ttlMs): Promise<void> {
      await redis.set(redisKey(key), value, "PX", Math.ceil(ttlMs));
    },
    remove: async (key) => (await redis.del(redisKey(key))) === 1,
    async claim(key, ttlMs): Promise<number> {
      if (await redis.set(redisKey(key), "", "PX", Math.ceil(ttlMs), "NX")) return 0;
      return Math.max(await redis.pttl(redisKey(key)), 1);
    },
    close: () => redis.disconnect(),
  };
}
