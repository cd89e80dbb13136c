import { defineTool, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { entriesOf, labelOf } from "../folders/entries.ts";
import type { Services } from "../services.ts";
import { offsetArgument, pathArgument } from "./arguments.ts";
import { linePage } from "./line-page.ts";

export const listDirectory: Tool<Services> = defineTool({
  name: "list_directory",
  title: "List Directory",
  description:
    "Lists one directory, marking each entry [DIR] or [FILE]. For more levels, use directory_tree.",
  annotations: { effect: "read" },
  input: { path: pathArgument("The directory"), offset: offsetArgument },
  output: z.string(),
  async handler({ path, offset }, { sandbox }) {
    const entries = await sandbox.reading(path, (folder) => entriesOf(sandbox, folder));
    const lines = entries.slice(offset).map((entry) => labelOf(entry));
    return linePage(lines, { offset, advice: `The directory has ${entries.length} entries.` });
  },
});
