import { WorkerPool } from "@org/mcp-shared/workers";
import * as z from "zod";
import type { Conversion, Converted } from "../html/convert.ts";
import type { RobotsQuestion } from "../pages/robots-rules.ts";
import type { Job } from "./jobs.ts";

const PAGE = {
  subject: "The page",
  hint: "Call fetch with raw: true to read the source, or use another page.",
};
const ROBOTS = {
  subject: "The site's robots.txt",
  hint: "Use another source, or ask the user to add --ignore-robots-txt.",
};

const converted = z.object({ title: z.string(), content: z.string() });

/** Reads what sites send, off the main thread. */
export class PageWorkers {
  readonly #pool = new WorkerPool<Job, unknown>({
    entry: new URL("worker.entry.js", import.meta.url),
    maxWorkers: 4,
    maxSeconds: 15,
    maxHeapMib: 768,
  });

  async convert(conversion: Conversion, signal: AbortSignal): Promise<Converted> {
    return converted.parse(await this.#pool.run({ kind: "convert", ...conversion }, PAGE, signal));
  }

  async isAllowed(question: RobotsQuestion, signal: AbortSignal): Promise<boolean> {
    return (await this.#pool.run({ kind: "robots", ...question }, ROBOTS, signal)) === true;
  }
}
