import { expect, test } from "vitest";
import { IndexStore, isCurrent } from "./store.ts";

const version = { ino: 1, size: 1, mtimeMs: 5000.5, ctimeMs: 5000.5 };

test("a file that was read in the tick of its last change is not trusted", () => {
  const coarse = { ...version, ctimeMs: 5000 };
  expect(isCurrent({ version, readAt: 5005 }, version)).toBe(false);
  expect(isCurrent({ version, readAt: 5100 }, version)).toBe(true);
  expect(isCurrent({ version: coarse, readAt: 6900 }, coarse)).toBe(false);
  expect(isCurrent({ version: coarse, readAt: 7100 }, coarse)).toBe(true);
});

test("a full store forgets only files that the search does not need", () => {
  const store = new IndexStore(2048);
  const entry = { version, readAt: 0 };
  const set = (path, needed) => store.set(path, entry, new Set(needed));
  expect([set("a", "abc"), set("b", "abc"), set("c", "abc")]).toEqual([true, true, false]);
  expect(set("c", "ac")).toBe(true);
  expect([..."abc"].filter((path) => store.get(path))).toEqual(["a", "c"]);
});
