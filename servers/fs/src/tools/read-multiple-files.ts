import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { pathArgument } from "../arguments.ts";
import type { Services } from "../services.ts";
import { readSeveral } from "../text/several.ts";

export const readMultipleFiles: Tool<Services> = defineTool({
  name: "read_multiple_files",
  title: "Read Multiple Files",
  description: "Reads several text files in one call. One that fails does not stop the others.",
  annotations: { effect: "read" },
  input: {
    paths: z.array(pathArgument("A file")).min(1).max(1000).describe("1 to 1000 files."),
    startIndex: z
      .int()
      .min(0)
      .default(0)
      .describe("Files to pass over, to continue a cut result. Default: 0."),
    offset: z
      .int()
      .min(0)
      .default(0)
      .describe("The byte to begin the first file at, as a cut result gives it. Default: 0."),
  },
  output: z.string(),
  async handler({ paths, ...from }, { sandbox, maxOutput, signal }) {
    const pieces = await readSeveral(sandbox, paths, { from, maxCharacters: maxOutput }, signal);
    return page(pieces, {
      result: (kept) => kept.map(({ text }) => text).join(""),
      next: (kept) => kept.at(-1)?.after ?? from,
    });
  },
});
