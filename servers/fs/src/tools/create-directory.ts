import { defineTool, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { pathArgument } from "../arguments.ts";
import type { Services } from "../services.ts";

export const createDirectory: Tool<Services> = defineTool({
  name: "create_directory",
  title: "Create Directory",
  description: "Creates a directory and any missing parents. It is fine if it exists already.",
  annotations: { effect: "add", idempotent: true },
  input: { path: pathArgument("The directory") },
  output: z.string(),
  async handler({ path }, { changes, signal }) {
    await changes.createDirectory(path, signal);
    return `Successfully created directory ${path}`;
  },
});
