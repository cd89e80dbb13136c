import { defineTool, type Tool } from "@org/mcp-shared";
import { resolveIn, write } from "../changes/operations.ts";
import { contentOf } from "../journal/content.ts";
import type { Services } from "../services.ts";
import { pathArgument, textArgument } from "./arguments.ts";
import { changeResult, officialText } from "./change-schemas.ts";

export const writeFile: Tool<Services> = defineTool({
  name: "write_file",
  title: "Write File",
  description: "Creates a file, or replaces all of one, as UTF-8. To change a part, use edit_file.",
  annotations: { effect: "destroy", idempotent: true },
  asks: true,
  input: {
    path: pathArgument("The file, in a directory that exists"),
    content: textArgument.describe("The whole text, written exactly as given."),
  },
  output: changeResult,
  async handler({ path, content }, { changes, signal, confirm, caller }) {
    const { changeId } = await changes.make({ signal, confirm, caller }, async (plan) =>
      write(plan, await resolveIn(plan, path, "create"), contentOf(Buffer.from(content))),
    );
    return { content: `Successfully wrote to ${path}`, changeId };
  },
  render: officialText,
});
