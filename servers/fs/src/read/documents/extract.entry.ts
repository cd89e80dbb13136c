import { readDocument } from "@org/mcp-shared/documents";
import { answerJobs } from "@org/mcp-shared/workers";

answerJobs(async (bytes: Uint8Array) =>
  (await readDocument(bytes)).map(({ text }) => `${text}\n`).join(""),
);
