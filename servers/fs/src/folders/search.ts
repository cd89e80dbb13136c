import type { Sandbox } from "../sandbox/sandbox.ts";
import { type Choice, depthFirst, type Visitor } from "./depth-first.ts";
import { entriesOf } from "./entries.ts";
import type { Matcher } from "./glob.ts";

interface Search {
  matches: Matcher;
  excludes: Matcher;
  maxDepth: number;
  /** How many matches to pass over. */
  offset: number;
  /** The search ends once the paths found are this long together. */
  maxCharacters: number;
}

interface Found {
  paths: string[];
  /** The folders that could not be read. */
  skipped: string[];
  more: boolean;
}

export async function search(
  sandbox: Sandbox,
  folder: string,
  query: Search,
  signal: AbortSignal,
): Promise<Found> {
  const found: Found = { paths: [], skipped: [], more: false };
  let toPass = query.offset;
  let characters = 0;
  const visitor: Visitor = {
    visit({ path, relative, depth }): Choice {
      if (query.excludes(relative)) return "pass";
      if (query.matches(relative) && toPass-- <= 0) {
        found.more = characters > query.maxCharacters;
        if (found.more) return "stop";
        found.paths.push(path);
        characters += path.length;
      }
      return depth < query.maxDepth ? "enter" : "pass";
    },
    onUnreadable: ({ path }) => found.skipped.push(path),
  };
  await depthFirst(sandbox, entriesOf(sandbox, folder), visitor, signal);
  return found;
}
