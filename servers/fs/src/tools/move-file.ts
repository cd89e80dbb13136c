import { defineTool, type Tool } from "@org/mcp-shared";
import { resolveIn } from "../changes/operations.ts";
import type { Services } from "../services.ts";
import { pathArgument } from "./arguments.ts";
import { changeResult, officialText } from "./change-schemas.ts";

export const moveFile: Tool<Services> = defineTool({
  name: "move_file",
  title: "Move File",
  description: "Moves or renames a file, directory or link. It never overwrites.",
  annotations: { effect: "destroy" },
  asks: true,
  input: {
    source: pathArgument("What to move"),
    destination: pathArgument("Its new path, name included"),
  },
  output: changeResult,
  async handler({ source, destination }, { changes, signal, confirm, caller }) {
    const { changeId } = await changes.make({ signal, confirm, caller }, async (plan) => {
      // A link is moved itself, not its target.
      const from = await resolveIn(plan, source, "write", true);
      await plan.move(from, await resolveIn(plan, destination, "create", true));
    });
    return { content: `Successfully moved ${source} to ${destination}`, changeId };
  },
  render: officialText,
});
