import { WorkerPool } from "@org/mcp-shared/workers";
import * as z from "zod";
import type { Match, MatchQuestion } from "../markdown/matches.ts";
import type { Converted } from "../pages/converted.ts";
import type { RobotsQuestion } from "../pages/robots-rules.ts";
import type { ConversionJob, Job } from "./jobs.ts";

const PAGE = {
  subject: "The page",
  hint: "Call fetch with raw: true to read the source, or use another page.",
};
const DOCUMENT = { subject: "The document", hint: "Use another source." };
const MATCHES = { subject: "The text", hint: "Read it with fetch, without a query." };
const ROBOTS = {
  subject: "The site's robots.txt",
  hint: "Use another source, or ask the user to add --ignore-robots-txt.",
};

const converted = z.object({
  title: z.string(),
  content: z.string(),
  headings: z.array(z.object({ level: z.int(), title: z.string(), offset: z.int() })),
  obstacle: z.enum(["script", "login"]).optional(),
  markdownUrl: z.string().optional(),
  refreshUrl: z.string().optional(),
});
const matches = z.array(
  z.object({
    page: z.int(),
    position: z.int(),
    startIndex: z.int(),
    section: z.string(),
    text: z.string(),
  }),
);

/** Reads what sites send, off the main thread. */
export class PageWorkers {
  readonly #pool = new WorkerPool<Job, unknown>({
    entry: new URL("worker.entry.js", import.meta.url),
    maxWorkers: 4,
    maxSeconds: 15,
    maxHeapMib: 768,
  });

  async convert(job: ConversionJob, signal: AbortSignal): Promise<Converted> {
    return converted.parse(
      await this.#pool.run(job, job.kind === "document" ? DOCUMENT : PAGE, signal),
    );
  }

  async findMatches(question: MatchQuestion, signal: AbortSignal): Promise<Match[]> {
    return matches.parse(await this.#pool.run({ kind: "matches", ...question }, MATCHES, signal));
  }

  async isAllowed(question: RobotsQuestion, signal: AbortSignal): Promise<boolean> {
    return (await this.#pool.run({ kind: "robots", ...question }, ROBOTS, signal)) === true;
  }
}
