import { type ErrorShape, ToolError } from "@org/mcp-shared/errors";
import { WorkerPool } from "@org/mcp-shared/workers";
import type { Contents, Unparsed } from "./contents.ts";

const pool = new WorkerPool<Unparsed, Contents | ErrorShape>({
  entry: new URL("worker.entry.js", import.meta.url),
  maxWorkers: 1,
  maxSeconds: 60,
  maxHeapMib: 768,
});

/** Parses a file where it holds up no other call, and where `signal` can stop it. */
export async function parseInThread(unparsed: Unparsed, signal: AbortSignal): Promise<Contents> {
  const wording = { subject: unparsed.file, hint: "Ask the user to keep fewer rows in it." };
  const outcome = await pool.run(unparsed, wording, signal);
  if ("prices" in outcome) return outcome;
  throw new ToolError(outcome.code, outcome.message, outcome);
}
