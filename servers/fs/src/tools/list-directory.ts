import { defineTool, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { formatEntry, listEntries } from "../read/folders/entries.ts";
import type { Services } from "../setup/services.ts";
import { offsetArgument, pathArgument } from "./arguments.ts";
import { linePage } from "./results.ts";

export const listDirectory: Tool<Services> = defineTool({
  name: "list_directory",
  title: "List Directory",
  description:
    "Lists one directory, marking each entry [DIR] or [FILE]. For more levels, use directory_tree.",
  annotations: { effect: "read" },
  input: { path: pathArgument("The directory"), offset: offsetArgument },
  output: z.string(),
  async handler({ path, offset }, { sandbox }) {
    const entries = await sandbox.reading(path, (folder) => listEntries(sandbox, folder));
    const lines = entries.slice(offset).map((entry) => formatEntry(entry));
    return linePage(lines, { offset, advice: `The directory has ${entries.length} entries.` });
  },
});
