import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { SharedStore } from "../../util/shared-store.ts";
import { rateLimited } from "./reply.ts";

/** A caller is better served by an error that says when to return than by a longer wait. */
export const MAX_WAIT_MS = 10_000;
export const MAX_HOLD_MS = 3_600_000;
const MAX_HOSTS = 1000;

interface Lane {
  provider: string | undefined;
  host: string;
}

interface HostTimes {
  /** The last turn that was handed out, and the last that was taken. */
  booked: number;
  started: number;
  /** Until when the host has asked to be left alone. */
  heldUntil: number;
}

/** Spaces the requests to each host, and keeps away from a host that has sent `Retry-After`. */
export class Pacer {
  readonly #hosts = new LRUCache<string, HostTimes>({ max: MAX_HOSTS });
  readonly #store: SharedStore | undefined;

  constructor(store?: SharedStore) {
    this.#store = store;
  }

  async takeTurn(lane: Lane, intervalMs: number, signal: AbortSignal): Promise<void> {
    const times = this.#timesOf(lane);
    let turn = Math.max(performance.now(), times.booked + intervalMs, times.heldUntil);
    if (turn - performance.now() <= MAX_WAIT_MS) times.booked = turn;
    for (let wait = turn - performance.now(); wait > 0; wait = turn - performance.now()) {
      if (wait > MAX_WAIT_MS) throw rateLimited(lane.host, wait);
      await sleep(wait, undefined, { signal });
      // Meanwhile a hold may have come in, or the turn before may have started late.
      turn = Math.max(times.started + intervalMs, times.heldUntil);
    }
    times.started = performance.now();
    if (this.#store && lane.provider) await takeSharedTurn(this.#store, lane, intervalMs, signal);
  }

  hold(lane: Lane, milliseconds: number): void {
    if (milliseconds > 0) {
      this.#store?.set(keyOf(lane), "", Math.min(milliseconds, MAX_HOLD_MS)).catch(() => undefined);
    }
    const times = this.#timesOf(lane);
    times.heldUntil = Math.max(
      times.heldUntil,
      performance.now() + Math.min(milliseconds, MAX_HOLD_MS),
    );
  }

  #timesOf(lane: Lane): HostTimes {
    const key = keyOf(lane);
    const never = Number.NEGATIVE_INFINITY;
    const times = this.#hosts.get(key) ?? { booked: never, started: never, heldUntil: never };
    this.#hosts.set(key, times);
    return times;
  }
}

function keyOf({ provider = "", host }: Lane): string {
  return `turn ${provider} ${host}`;
}

/** A turn is a key that lives for one interval. While the store is down, each replica keeps its own pace. */
async function takeSharedTurn(
  store: SharedStore,
  lane: Lane,
  intervalMs: number,
  signal: AbortSignal,
): Promise<void> {
  const deadline = performance.now() + MAX_WAIT_MS;
  for (;;) {
    const wait = await store.claim(keyOf(lane), Math.max(intervalMs, 1)).catch(() => 0);
    if (wait === 0) return;
    if (performance.now() + wait > deadline) throw rateLimited(lane.host, wait);
    await sleep(wait, undefined, { signal });
  }
}
