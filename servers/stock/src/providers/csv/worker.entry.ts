import { type ErrorShape, ToolError } from "@org/mcp-shared/errors";
import { answerJobs } from "@org/mcp-shared/workers";
import { type PriceFile, parsePriceFile, type RawPriceFile } from "./price-file.ts";

answerJobs(
  (raw: RawPriceFile): Promise<PriceFile | ErrorShape> =>
    parsePriceFile(raw).catch((error: unknown) => {
      if (error instanceof ToolError) return error.toJSON();
      throw error;
    }),
);
