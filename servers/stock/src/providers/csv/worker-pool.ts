import { type ErrorShape, ToolError } from "@org/mcp-shared/errors";
import { WorkerPool } from "@org/mcp-shared/workers";
import type { PriceFile, RawPriceFile } from "./price-file.ts";

const pool = new WorkerPool<RawPriceFile, PriceFile | ErrorShape>({
  entry: new URL("worker.entry.js", import.meta.url),
  maxWorkers: 1,
  maxSeconds: 60,
  maxHeapMib: 768,
});

/** Parses a file in a worker thread, so that other calls go on and `signal` can stop the work. */
export async function parseInWorker(raw: RawPriceFile, signal: AbortSignal): Promise<PriceFile> {
  const errorContext = { subject: raw.file, hint: "Ask the user to keep fewer rows in it." };
  const outcome = await pool.run(raw, errorContext, signal);
  if ("prices" in outcome) return outcome;
  throw new ToolError(outcome.code, outcome.message, outcome);
}
