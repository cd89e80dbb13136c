import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";
import { untilAborted } from "../../util/abort.ts";
import type { SharedStore } from "../../util/shared-store.ts";
import { rateLimited } from "./reply.ts";

/**
 * A request that would wait longer than this fails instead, with an error that says when to try
 * again.
 */
export const MAX_WAIT_MS = 10_000;
export const MAX_PAUSE_MS = 3_600_000;
const MAX_HOSTS = 1000;

interface LimiterKey {
  provider: string | undefined;
  host: string;
}

interface HostState {
  /** Lets the requests take their slots one by one, in the order of their arrival. */
  queue: LimitFunction;
  /** The number of requests in the queue that have not been cancelled. */
  waiting: number;
  /** The time at which the last request started. */
  startedAt: number;
  /** The end of the pause that the host asked for with `Retry-After`. */
  pausedUntil: number;
}

/** Keeps a minimum interval between the requests to each host, and obeys a host's `Retry-After`. */
export class RateLimiter {
  readonly #hosts = new LRUCache<string, HostState>({ max: MAX_HOSTS });
  readonly #store: SharedStore | undefined;

  constructor(store?: SharedStore) {
    this.#store = store;
  }

  /** Resolves when a request may start. A request that is cancelled while it waits uses no slot. */
  async acquire(limiterKey: LimiterKey, intervalMs: number, signal: AbortSignal): Promise<void> {
    const host = this.#getState(limiterKey);
    const timeToSlot = (): number =>
      Math.max(host.startedAt + intervalMs, host.pausedUntil) - performance.now();
    const expectedWait = Math.max(timeToSlot(), 0) + host.waiting * intervalMs;
    if (expectedWait > MAX_WAIT_MS) throw rateLimited(limiterKey.host, expectedWait);

    const takeSlot = async (): Promise<void> => {
      signal.throwIfAborted();
      // The wait is computed again after each sleep, because the host may ask for a pause meanwhile.
      for (let wait = timeToSlot(); wait > 0; wait = timeToSlot()) {
        if (wait > MAX_WAIT_MS) throw rateLimited(limiterKey.host, wait);
        await sleep(wait, undefined, { signal });
      }
      host.startedAt = performance.now();
    };
    host.waiting += 1;
    try {
      await untilAborted(host.queue(takeSlot), signal);
    } finally {
      host.waiting -= 1;
    }
    if (this.#store && limiterKey.provider) {
      await acquireSharedSlot(this.#store, limiterKey, intervalMs, signal);
    }
  }

  pause(limiterKey: LimiterKey, milliseconds: number): void {
    const pauseMs = Math.min(milliseconds, MAX_PAUSE_MS);
    if (pauseMs > 0) this.#store?.set(keyOf(limiterKey), "", pauseMs).catch(() => undefined);
    const host = this.#getState(limiterKey);
    host.pausedUntil = Math.max(host.pausedUntil, performance.now() + pauseMs);
  }

  #getState(limiterKey: LimiterKey): HostState {
    const key = keyOf(limiterKey);
    const never = Number.NEGATIVE_INFINITY;
    const host = this.#hosts.get(key) ?? {
      queue: pLimit(1),
      waiting: 0,
      startedAt: never,
      pausedUntil: never,
    };
    this.#hosts.set(key, host);
    return host;
  }
}

/** This text is part of the stored Redis keys, so it must not change. */
function keyOf({ provider = "", host }: LimiterKey): string {
  return `turn ${provider} ${host}`;
}

/**
 * Takes a slot among all replicas, by claiming a key that expires after one interval. While the
 * store is down, each replica limits only its own requests.
 */
async function acquireSharedSlot(
  store: SharedStore,
  limiterKey: LimiterKey,
  intervalMs: number,
  signal: AbortSignal,
): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  for (;;) {
    const wait = await store.claim(keyOf(limiterKey), Math.max(intervalMs, 1)).catch(() => 0);
    if (wait === 0) return;
    if (performance.now() + wait > deadline) throw rateLimited(limiterKey.host, wait);
    await sleep(wait, undefined, { signal });
  }
}
