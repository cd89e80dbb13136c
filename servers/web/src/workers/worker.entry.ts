import { answerJobs } from "@org/mcp-shared/workers";
import type { Job } from "./jobs.ts";

answerJobs(async (job: Job): Promise<unknown> => {
  switch (job.kind) {
    case "html":
      return (await import("../html/convert.ts")).convert(job);
    case "feed":
      return (await import("../html/feed.ts")).convertFeed(job);
    case "markdown":
      return (await import("../markdown/served.ts")).readMarkdown(job.text, job.url);
    case "document":
      return (await import("../pages/document.ts")).convertDocument(job.bytes);
    case "matches":
      return (await import("../markdown/matches.ts")).findMatches(job);
    case "robots":
      return (await import("../pages/robots-rules.ts")).isAllowed(job);
  }
});
