import { answerJobs, UnsupportedInputError } from "@org/mcp-shared/workers";
import type { Job, JobResult } from "./jobs.ts";
import { isDamage } from "./streams.ts";
import { readGzip, readTar } from "./tar.ts";
import { readZip } from "./zip.ts";

answerJobs(async (job: Job): Promise<JobResult> => {
  try {
    if (job.format === "zip") return await readZip(job);
    return { entries: await (job.format === "tar" ? readTar(job) : readGzip(job)), damaged: [] };
  } catch (error) {
    if (!isDamage(error)) throw error;
    throw new UnsupportedInputError(
      `is damaged or truncated, or is not a ${job.format} file`,
      "Ask the user for an intact copy.",
    );
  }
});
