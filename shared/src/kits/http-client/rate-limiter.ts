import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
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

interface HostTimes {
  /** The time of the last slot that was reserved. */
  reservedAt: number;
  /** The time at which the last request really started. */
  startedAt: number;
  /** The end of the pause that the host asked for with `Retry-After`. */
  pausedUntil: number;
}

/** Keeps a minimum interval between the requests to each host, and obeys a host's `Retry-After`. */
export class RateLimiter {
  readonly #hosts = new LRUCache<string, HostTimes>({ max: MAX_HOSTS });
  readonly #store: SharedStore | undefined;

  constructor(store?: SharedStore) {
    this.#store = store;
  }

  async acquire(limiterKey: LimiterKey, intervalMs: number, signal: AbortSignal): Promise<void> {
    const times = this.#getTimes(limiterKey);
    let slot = Math.max(performance.now(), times.reservedAt + intervalMs, times.pausedUntil);
    if (slot - performance.now() <= MAX_WAIT_MS) times.reservedAt = slot;
    for (let wait = slot - performance.now(); wait > 0; wait = slot - performance.now()) {
      if (wait > MAX_WAIT_MS) throw rateLimited(limiterKey.host, wait);
      await sleep(wait, undefined, { signal });
      // During the wait, the host may have asked for a pause, or the previous request may have
      // started late.
      slot = Math.max(times.startedAt + intervalMs, times.pausedUntil);
    }
    times.startedAt = performance.now();
    if (this.#store && limiterKey.provider)
      await acquireSharedSlot(this.#store, limiterKey, intervalMs, signal);
  }

  pause(limiterKey: LimiterKey, milliseconds: number): void {
    const pauseMs = Math.min(milliseconds, MAX_PAUSE_MS);
    if (pauseMs > 0) this.#store?.set(keyOf(limiterKey), "", pauseMs).catch(() => undefined);
    const times = this.#getTimes(limiterKey);
    times.pausedUntil = Math.max(times.pausedUntil, performance.now() + pauseMs);
  }

  #getTimes(limiterKey: LimiterKey): HostTimes {
    const key = keyOf(limiterKey);
    const never = Number.NEGATIVE_INFINITY;
    const times = this.#hosts.get(key) ?? {
      reservedAt: never,
      startedAt: never,
      pausedUntil: never,
    };
    this.#hosts.set(key, times);
    return times;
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
