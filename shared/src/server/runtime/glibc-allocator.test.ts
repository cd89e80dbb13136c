import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

// Every tenth buffer stays, so the freed ones lie inside the heap, where `free` returns nothing.
const PROGRAM = `
import { GlibcAllocator } from ${JSON.stringify(new URL("./glibc-allocator.ts", import.meta.url))};
const allocator = new GlibcAllocator();
let buffers = Array.from({ length: 2000 }, () => Buffer.alloc(50_000, 1));
buffers = buffers.filter((_, index) => index % 10 === 9);
gc();
gc();
const before = process.memoryUsage.rss();
allocator.trim();
console.log(JSON.stringify([before - process.memoryUsage.rss(), buffers.length]));`;

const hasGlibc = "glibcVersionRuntime" in process.report.getReport().header;

test.runIf(hasGlibc)("a trim returns the freed buffers to the system", () => {
  const flags = ["--expose-gc", "--import", "tsx", "--input-type=module"];
  const [returned] = JSON.parse(execFileSync(process.execPath, [...flags, "-e", PROGRAM]));
  expect(returned).toBeGreaterThan(50e6);
});
