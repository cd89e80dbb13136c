import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { tempFolder } from "../../testing/index.ts";
import { WorkerPool } from "./index.ts";

const SCRIPT = `
import { parentPort } from "node:worker_threads";
const kept = [];
parentPort.on("message", (job) => {
  while (job === "heap") kept.push(new Array(1e5).fill(0.5));
  while (job === "buffers" && kept.length < 100) kept.push(Buffer.alloc(1e7, 1));
  while (job === "spin" || job === "buffers");
  if (job === "crash") throw new Error("Broken.");
  parentPort.postMessage({ value: job });
});`;

function start(maxSeconds) {
  const entry = pathToFileURL(join(tempFolder({ "worker.mjs": SCRIPT }), "worker.mjs"));
  const pool = new WorkerPool({ entry, maxWorkers: 1, maxSeconds, maxHeapMib: 32 });
  return (job, signal = new AbortController().signal) =>
    pool.run(job, { subject: "It", hint: "Stop." }, signal);
}

test("ends a job that crashes, is cancelled or takes too much memory, and goes on", async () => {
  const run = start(25);
  await expect(run("crash")).rejects.toThrow("It could not be read: Broken.");
  await expect(run("spin", AbortSignal.timeout(100))).rejects.toHaveProperty(
    "name",
    "TimeoutError",
  );
  for (const job of ["heap", "buffers"]) await expect(run(job)).rejects.toThrow("MiB of memory");
  expect(await run("fine")).toBe("fine");
});

test("ends a job at its time limit", async () => {
  await expect(start(0.2)("spin")).rejects.toThrow("It takes more than 0.2 s to read.");
});
