import { setMaxListeners } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { RateLimiter } from "./rate-limiter.ts";

const KEY = { provider: "api", host: "api.test" };

// Many requests of a test share one signal.
setMaxListeners(0);
afterEach(() => vi.restoreAllMocks());

test("cancelled requests give their slots to the requests behind them", async () => {
  const limiter = new RateLimiter();
  const { signal } = new AbortController();
  await limiter.acquire(KEY, 1000, signal);
  const cancel = new AbortController();
  const cancelled = Array.from({ length: 9 }, () => limiter.acquire(KEY, 1000, cancel.signal));
  const behind = limiter.acquire(KEY, 1000, signal);
  await expect(limiter.acquire(KEY, 1000, signal)).rejects.toMatchObject({ code: "rate_limited" });

  cancel.abort();
  await Promise.allSettled(cancelled);
  await behind;
  // The limiter refuses a wait of over 10 s, so it takes nine more only if no slot is still reserved.
  const later = new AbortController();
  const outcomes = Array.from({ length: 9 }, () =>
    limiter.acquire(KEY, 1000, later.signal).catch(({ code }) => code),
  );
  later.abort();
  expect(await Promise.all(outcomes)).not.toContain("rate_limited");
});

test("a request that was waiting behind cancelled ones starts in the first free slot", async () => {
  const limiter = new RateLimiter();
  const { signal } = new AbortController();
  const start = performance.now();
  await limiter.acquire(KEY, 1000, signal);
  const cancel = new AbortController();
  const cancelled = Array.from({ length: 8 }, () => limiter.acquire(KEY, 1000, cancel.signal));
  const behind = limiter.acquire(KEY, 1000, signal);
  // The clock stops just after the first free slot, so a later slot would never come.
  vi.spyOn(performance, "now").mockReturnValue(start + 1900);
  cancel.abort();
  await Promise.allSettled(cancelled);
  await expect(behind).resolves.toBeUndefined();
});
