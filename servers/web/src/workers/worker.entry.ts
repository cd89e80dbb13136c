import { answerJobs } from "@org/mcp-shared/workers";
import type { Job } from "./jobs.ts";

answerJobs(async (job: Job): Promise<unknown> => {
  switch (job.kind) {
    case "convert":
      return (await import("../html/convert.ts")).convert(job);
    case "robots":
      return (await import("../pages/robots-rules.ts")).isAllowed(job);
  }
});
