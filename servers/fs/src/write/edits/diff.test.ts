import { createTwoFilesPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedDiff } from "./diff.ts";

test("equals the diff of the whole file, wherever the change lies", async () => {
  const before = Array.from({ length: 900 }, (_, line) => (line % 7 ? `line ${line}` : "")).join(
    "\n",
  );
  const inserted = fc.constantFrom("", "x", "\n", "a\nb\n");
  const start = fc.oneof(fc.nat(before.length), fc.constantFrom(0, before.length));
  const property = fc.asyncProperty(start, fc.nat(40), inserted, async (at, removed, text) => {
    const after = before.slice(0, at) + text + before.slice(at + removed);
    expect(await unifiedDiff("f", before, after)).toBe(
      createTwoFilesPatch("f", "f", before, after, "original", "modified"),
    );
  });
  await fc.assert(property, { seed: 6, numRuns: 200 });
});
