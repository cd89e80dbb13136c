import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { compileExcludes } from "../folders/glob.ts";
import { breadthFirst, MAX_TREE_DEPTH, nest } from "../folders/tree.ts";
import type { Services } from "../services.ts";
import { excludePatternsArgument, offsetArgument, pathArgument } from "./arguments.ts";

/** No entry takes fewer characters, so a page's worth of these always overflows it. */
const SHORTEST_ENTRY = 40;

export const directoryTree: Tool<Services> = defineTool({
  name: "directory_tree",
  title: "Directory Tree",
  description: `Shows a directory as a JSON tree, up to ${MAX_TREE_DEPTH} levels deep. A large one comes top levels first; "omitted" counts a directory's entries that are not shown.`,
  annotations: { effect: "read" },
  input: {
    path: pathArgument("The directory"),
    excludePatterns: excludePatternsArgument,
    offset: offsetArgument,
  },
  output: z.string(),
  async handler({ path, excludePatterns, offset }, { sandbox, maxOutput, signal }) {
    const limit = offset + Math.ceil(maxOutput / SHORTEST_ENTRY);
    const excludes = compileExcludes(excludePatterns);
    const branches = await sandbox.reading(path, (folder) =>
      breadthFirst(sandbox, folder, { excludes, limit }, signal),
    );
    return page(branches.slice(offset), {
      result: (kept) => JSON.stringify(nest(kept), null, 2),
      next: (kept) => ({ offset: offset + kept.length }),
      advice: "Or ask for a subdirectory, or add excludePatterns.",
    });
  },
});
