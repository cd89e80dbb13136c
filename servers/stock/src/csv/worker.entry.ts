import { type ErrorShape, ToolError } from "@org/mcp-shared/errors";
import { answerJobs } from "@org/mcp-shared/workers";
import { type Contents, contentsOf, type Unparsed } from "./contents.ts";

answerJobs(
  (unparsed: Unparsed): Promise<Contents | ErrorShape> =>
    contentsOf(unparsed).catch((error: unknown) => {
      if (error instanceof ToolError) return error.toJSON();
      throw error;
    }),
);
