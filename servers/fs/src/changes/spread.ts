import { ToolError } from "@org/mcp-shared";
import type { Edit } from "../edits/match.ts";
import { placesToSearch } from "../finding/scope.ts";
import { describeSkipped, Skipped } from "../finding/skipped.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

const MAX_FILES = 10_000;
const MAX_SKIPPED_CHARACTERS = 10_000;

interface SpreadEdit {
  path: string;
  glob: string;
  edits: Edit[];
}

/**
 * The files that may hold an edit's text, by the search that `grep` makes. A search waits for any
 * change under way, so this cannot run inside one.
 */
export async function filesToEdit(
  sandbox: Sandbox,
  { path, glob, edits }: SpreadEdit,
  signal: AbortSignal,
): Promise<string[]> {
  const { findFiles } = await import("../finding/on-demand.ts");
  const places = await placesToSearch(sandbox, path);
  const skipped = new Skipped();
  const paths = new Set<string>();
  for (const { oldText } of edits) {
    // A search finds one line, and the longest tells the most.
    const [pattern = ""] = oldText.split(/[\r\n]/).sort((a, b) => b.length - a.length);
    const query = { pattern, glob, literal: true, ignoreCase: false, includeIgnored: false };
    const search = { sandbox, places, query, skipped, signal };
    const { files } = await findFiles(search, { offset: 0, limit: MAX_FILES }, true);
    if (files.length === 0) throw foundNowhere({ path, glob }, oldText);
    for (const file of files) paths.add(file.path);
    if (paths.size > MAX_FILES) {
      throw new ToolError("too_large", `One glob may edit ${MAX_FILES} files.`, {
        hint: "Take one subfolder at a time.",
      });
    }
  }
  const unread = describeSkipped(skipped.summary(MAX_SKIPPED_CHARACTERS)).join("\n").trim();
  if (unread) {
    throw new ToolError("permission_denied", `Not every file could be searched.\n${unread}`, {
      hint: "Give a path that leaves those out.",
    });
  }
  return [...paths];
}

export function foundNowhere({ path, glob }: Omit<SpreadEdit, "edits">, text: string): ToolError {
  return new ToolError("not_found", `No file "${glob}" in ${path} has a match for:\n${text}`, {
    hint: "Check the text with grep. What .gitignore leaves out is not searched.",
  });
}
