// The SQLite child process. better-sqlite3 cannot interrupt a statement, but a process can be
// killed.
import { writeSync } from "node:fs";
import { isMainThread, Worker } from "node:worker_threads";
import { type Job, MAX_MEMORY_BYTES, OUT_OF_MEMORY } from "./messages.ts";

const WATCH_INTERVAL_MS = 100;
const serverPid = Number(process.argv[2]);

if (isMainThread) {
  new Worker(new URL(import.meta.url), { argv: [serverPid] }).unref();
  const loading = import("./run-job.ts");
  process.on("message", (job: Job) => {
    void loading.then(async ({ runJob }) => process.send?.(await runJob(job)));
  });
  process.on("disconnect", () => void loading.then(({ closeAll }) => closeAll()));
} else {
  // The watchdog has its own thread, because a running statement blocks the main thread.
  let wasOrphan = false;
  setInterval(() => {
    const isTooLarge = process.memoryUsage.rss() > MAX_MEMORY_BYTES;
    if (isTooLarge) writeSync(2, OUT_OF_MEMORY);
    if (isTooLarge || wasOrphan) process.kill(process.pid, "SIGKILL");
    // An idle orphan gets one more interval, in which it closes its file and exits by itself.
    wasOrphan = !isServerAlive();
  }, WATCH_INTERVAL_MS);
}

function isServerAlive(): boolean {
  try {
    // On Unix an orphan gets a new parent. On Windows it keeps the id of the dead parent.
    return process.ppid === serverPid && process.kill(serverPid, 0);
  } catch {
    return false;
  }
}
