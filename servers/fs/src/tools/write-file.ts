import { defineTool, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { pathArgument, textArgument } from "../arguments.ts";
import type { Services } from "../services.ts";

export const writeFile: Tool<Services> = defineTool({
  name: "write_file",
  title: "Write File",
  description: "Creates a file, or replaces all of one, as UTF-8. To change a part, use edit_file.",
  annotations: { effect: "destroy", idempotent: true },
  input: {
    path: pathArgument("The file, in a directory that exists"),
    content: textArgument.describe("The whole text, written exactly as given."),
  },
  output: z.string(),
  async handler({ path, content }, { changes, signal }) {
    await changes.write(path, content, signal);
    return `Successfully wrote to ${path}`;
  },
});
