// The worker thread. Each job imports its own code, so a worker loads only the parsers that it
// uses.
import { answerJobs } from "@org/mcp-shared/workers";
import type { Job } from "./workers.ts";

answerJobs(async (job: Job): Promise<unknown> => {
  switch (job.kind) {
    case "html":
      return (await import("../convert/html.ts")).convertHtml(job);
    case "feed":
      return (await import("../convert/feed.ts")).convertFeed(job);
    case "markdown":
      return (await import("../convert/markdown.ts")).convertMarkdown(job.text, job.url);
    case "document":
      return (await import("../convert/document.ts")).convertDocument(job.bytes, job.name);
    case "matches":
      return (await import("../convert/text/matches.ts")).findMatches(job);
    case "robots":
      return (await import("./robots-rules.ts")).isAllowed(job);
  }
});
