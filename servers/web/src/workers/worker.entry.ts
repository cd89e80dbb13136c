import { parentPort } from "node:worker_threads";
import { type Job, LimitError, type Outcome } from "./jobs.ts";

async function run(job: Job): Promise<unknown> {
  switch (job.kind) {
    case "convert":
      return (await import("../html/convert.ts")).convert(job);
    case "robots":
      return (await import("../pages/robots-rules.ts")).isAllowed(job);
  }
}

function answer(outcome: Outcome): void {
  parentPort?.postMessage(outcome);
}

parentPort?.on("message", (job: Job) => {
  run(job).then(
    (value) => answer({ value }),
    (error: unknown) => {
      // Any other error ends this thread, and reaches the pool as its "error" event.
      if (!(error instanceof LimitError)) throw error;
      answer({ limit: error.message });
    },
  );
});
