import { orToolError, ToolError } from "@org/mcp-shared";
import { compileExcludes } from "../../sandbox/glob.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import { type Entry, GENERATED_FOLDERS, quoteName } from "./entries.ts";
import { breadthFirst } from "./tree.ts";

const MAX_SAMPLED_ENTRIES = 5000;
const MAX_OUTLINED_ENTRIES = 150;

/** Lists the files nearest to the top of each allowed directory. */
export async function sampleFiles(sandbox: Sandbox, signal: AbortSignal): Promise<Entry[]> {
  const limit = Math.ceil(MAX_SAMPLED_ENTRIES / sandbox.directories.length);
  const lists = await Promise.all(
    sandbox.directories.map(({ real }) =>
      orToolError(topEntries(sandbox, real, limit, signal), signal),
    ),
  );
  // One directory that is gone or denied must not empty the list.
  const files = lists
    .flatMap((list) => (list instanceof ToolError ? [] : list))
    .filter(({ kind }) => kind === "file");
  return [...new Map(files.map((entry) => [entry.path, entry])).values()];
}

/** Lists the top levels of a project, with one relative path on each line. */
export async function outline(
  sandbox: Sandbox,
  requested: string,
  signal: AbortSignal,
): Promise<string> {
  const entries = await topEntries(sandbox, requested, MAX_OUTLINED_ENTRIES + 1, signal);
  const lines = entries
    .slice(0, MAX_OUTLINED_ENTRIES)
    .map(({ relative, kind }) => quoteName(relative) + (kind === "directory" ? "/" : ""))
    .sort();
  return [...lines, ...(entries.length > lines.length ? ["(and more)"] : [])].join("\n");
}

async function topEntries(
  sandbox: Sandbox,
  requested: string,
  limit: number,
  signal: AbortSignal,
): Promise<Entry[]> {
  const excludes = compileExcludes(GENERATED_FOLDERS);
  const branches = await sandbox.reading(requested, (folder) =>
    breadthFirst(sandbox, folder, { excludes, limit }, signal),
  );
  return branches.map(({ entry }) => entry);
}
