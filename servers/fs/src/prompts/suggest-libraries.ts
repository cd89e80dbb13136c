import { definePrompt, type Prompt } from "@org/mcp-shared";
import * as z from "zod";
import { completePath } from "../read/folders/entries.ts";
import { outline } from "../read/folders/overview.ts";
import type { Services } from "../setup/services.ts";
import { projectArgument } from "../tools/arguments.ts";
import { codeBlock } from "../tools/results.ts";

export const suggestLibraries: Prompt<Services> = definePrompt({
  name: "suggest_libraries",
  title: "Suggest libraries",
  description: "Libraries that fit a project, for a goal or in place of code written by hand.",
  input: {
    path: projectArgument,
    goal: z
      .string()
      .min(1)
      .max(2000)
      .optional()
      .describe('What they should help with, such as "parsing dates".'),
  },
  complete: { path: completePath },
  message: async (
    { path, goal = "replacing code that was written by hand" },
    { sandbox, signal },
  ) =>
    [
      `Suggest libraries for the project in ${JSON.stringify(path)}. The goal: ${goal}`,
      `Its top levels:\n${codeBlock(await outline(sandbox, path, signal))}`,
      "Read its manifests and the code concerned with read_multiple_files, and prefer what it " +
        "already depends on. For up to five libraries, say which code each would replace or " +
        "enable, what it would cost, and what you could not check, such as its current version.",
    ].join("\n\n"),
});
