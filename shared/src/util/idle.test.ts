import { LRUCache } from "lru-cache";
import { expect, test } from "vitest";
import { announceIdle, shrinkWhenIdle } from "./idle.ts";

function cacheOf(sizes) {
  const cache = new LRUCache({ maxSize: 1600, sizeCalculation: (size) => size });
  for (const [key, size] of Object.entries(sizes)) cache.set(key, size);
  shrinkWhenIdle(cache);
  return cache;
}

test("an idle cache keeps the newest entries that fit a sixteenth of its size", () => {
  const cache = cacheOf({ old: 900, older: 10, recent: 40, newest: 60 });
  announceIdle("short");
  expect([...cache.keys()]).toEqual(["newest", "recent"]);
});

test("a large newest entry, which the next call may page through, lasts until the long stage", () => {
  const cache = cacheOf({ small: 10, large: 900 });
  announceIdle("short");
  expect([...cache.keys()]).toEqual(["large"]);
  announceIdle("long");
  expect(cache.size).toBe(0);
});
