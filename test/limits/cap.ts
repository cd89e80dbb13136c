// Runs around every test of this folder, so that a server is launched as in any other test.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { beforeEach } from "vitest";

const CAP_MIB = 2048;
const SAMPLE_MS = 100;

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
  task.meta.peakMib = 0;
  const watch = setInterval(async () => {
    const running = await descendants();
    const total = Math.round(running.reduce((sum, { mib }) => sum + mib, 0));
    task.meta.peakMib = Math.max(task.meta.peakMib, total);
    if (total > CAP_MIB) for (const { pid } of running) process.kill(pid, "SIGKILL");
  }, SAMPLE_MS);
  onTestFinished(() => {
    clearInterval(watch);
    if (task.meta.peakMib > CAP_MIB)
      throw new Error(`Killed at ${task.meta.peakMib} MiB, past the cap of ${CAP_MIB} MiB.`);
  });
});
