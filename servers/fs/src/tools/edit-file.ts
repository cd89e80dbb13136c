import { defineTool, type Tool, textPage } from "@org/mcp-shared";
import * as z from "zod";
import { pathArgument, textArgument } from "../arguments.ts";
import type { Services } from "../services.ts";
import { fenced } from "../text/fenced.ts";

const edit = z.object({
  oldText: textArgument
    .min(1)
    .describe("The text to replace. It must occur once, unless replaceAll is set."),
  newText: textArgument.describe("What takes its place."),
  replaceAll: z.boolean().optional().describe("Replace every occurrence. Default: false."),
});

export const editFile: Tool<Services> = defineTool({
  name: "edit_file",
  title: "Edit File",
  description:
    "Replaces passages of a text file and returns the diff. All else, such as encoding and line endings, stays as it is.",
  annotations: { effect: "destroy" },
  input: {
    path: pathArgument("The file"),
    edits: z.array(edit).max(1000).describe("Up to 1000, applied in order, all or none."),
    dryRun: z.boolean().default(false).describe("Only show the diff. Default: false."),
  },
  output: z.string(),
  async handler({ path, edits, dryRun }, { changes, signal }) {
    const diff = await changes.edit(path, edits, { dryRun }, signal);
    // No `next`: a repeated call would edit again.
    return textPage(diff, {
      result: (kept) => `${fenced(kept, "diff")}\n\n`,
      advice: dryRun
        ? "Preview fewer edits at a time to see the rest."
        : "Every edit was saved, so do not repeat the call. read_text_file shows the result.",
    });
  },
});
