// Runs around every test of this folder, so that a server is launched as in any other test.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { beforeEach } from "vitest";

/** A test may set another, as `task.meta.capMib`. */
const CAP_MIB = 2048;
const SAMPLE_MS = 200;

/** Every process that this test file started, and theirs, with its resident size. */
async function descendants() {
  const listing = promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const processes = (await listing).stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number))
    .map(([pid, parent, kib]) => ({ pid, parent, mib: kib / 1024 }))
    .filter(({ pid }) => pid !== listing.child.pid);
  const below = (id) =>
    processes.filter(({ parent }) => parent === id).flatMap((one) => [one, ...below(one.pid)]);
  return below(process.pid);
}

beforeEach(({ task, onTestFinished }) => {
  const meta = Object.assign(task.meta, { peakMib: 0, capMib: CAP_MIB });
  let isRunning = true;
  const watch = async () => {
    while (isRunning) {
      const running = await descendants();
      const total = Math.round(running.reduce((sum, { mib }) => sum + mib, 0));
      meta.peakMib = Math.max(meta.peakMib, total);
      if (total > meta.capMib) for (const { pid } of running) process.kill(pid, "SIGKILL");
      await sleep(SAMPLE_MS);
    }
  };
  const watching = watch();
  onTestFinished(async () => {
    isRunning = false;
    await watching;
    if (meta.peakMib > meta.capMib) {
      throw new Error(`Killed at ${meta.peakMib} MiB, past the cap of ${meta.capMib} MiB.`);
    }
  });
});
