import { defineTool, type Tool } from "@org/mcp-shared";
import { makeDirectory, resolveIn } from "../changes/operations.ts";
import type { Services } from "../services.ts";
import { pathArgument } from "./arguments.ts";
import { changeResult, officialText } from "./change-schemas.ts";

export const createDirectory: Tool<Services> = defineTool({
  name: "create_directory",
  title: "Create Directory",
  description: "Creates a directory and any missing parents. It is fine if it exists already.",
  annotations: { effect: "add", idempotent: true },
  asks: true,
  input: { path: pathArgument("The directory") },
  output: changeResult,
  async handler({ path }, { changes, signal, confirm, caller }) {
    const { changeId } = await changes.make({ signal, confirm, caller }, async (plan) =>
      makeDirectory(plan, await resolveIn(plan, path, "create")),
    );
    return { content: `Successfully created directory ${path}`, changeId };
  },
  render: officialText,
});
