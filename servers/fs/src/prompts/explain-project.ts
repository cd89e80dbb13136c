import { definePrompt, type Prompt } from "@org/mcp-shared";
import { completePath } from "../read/folders/entries.ts";
import { outline } from "../read/folders/overview.ts";
import type { Services } from "../setup/services.ts";
import { projectArgument } from "../tools/arguments.ts";
import { codeBlock } from "../tools/results.ts";

export const explainProject: Prompt<Services> = definePrompt({
  name: "explain_project",
  title: "Explain a project",
  description: "What a project does, how it is laid out and where to start reading.",
  input: { path: projectArgument },
  complete: { path: completePath },
  message: async ({ path }, { sandbox, signal }) =>
    [
      `Explain the project in ${JSON.stringify(path)} to someone who is new to it. Its top levels:`,
      codeBlock(await outline(sandbox, path, signal)),
      "Read its README, manifests and entry points with read_multiple_files. Then say what it does, " +
        "how its parts fit together, how to run and test it, and which files to read first. " +
        "Name the file behind each claim.",
    ].join("\n\n"),
});
