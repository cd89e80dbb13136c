import { defineTool, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { pathArgument } from "../arguments.ts";
import type { Services } from "../services.ts";

export const moveFile: Tool<Services> = defineTool({
  name: "move_file",
  title: "Move File",
  description: "Moves or renames a file, directory or link. It never overwrites.",
  annotations: { effect: "destroy" },
  input: {
    source: pathArgument("What to move"),
    destination: pathArgument("Its new path, name included"),
  },
  output: z.string(),
  async handler({ source, destination }, { changes, signal }) {
    await changes.move(source, destination, signal);
    return `Successfully moved ${source} to ${destination}`;
  },
});
