import { listEntries } from "../read/folders/entries.ts";
import { depthFirst, type Visitor, type WalkAction } from "../read/folders/walk.ts";
import type { Matcher } from "../sandbox/glob.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

interface NameQuery {
  matches: Matcher;
  excludes: Matcher;
  maxDepth: number;
  /** The number of matches to skip. */
  offset: number;
  /** The search ends once the total length of the paths found passes this number. */
  maxCharacters: number;
}

interface NameMatches {
  paths: string[];
  /** The folders that could not be read. */
  skipped: string[];
  more: boolean;
}

/** Finds the entries below `folder` whose relative path matches a glob. */
export async function searchNames(
  sandbox: Sandbox,
  folder: string,
  query: NameQuery,
  signal: AbortSignal,
): Promise<NameMatches> {
  const found: NameMatches = { paths: [], skipped: [], more: false };
  let toSkip = query.offset;
  let characters = 0;
  const visitor: Visitor = {
    visit({ path, relative, depth }): WalkAction {
      if (query.excludes(relative)) return "skip";
      if (query.matches(relative) && toSkip-- <= 0) {
        found.more = characters > query.maxCharacters;
        if (found.more) return "stop";
        found.paths.push(path);
        characters += path.length;
      }
      return depth < query.maxDepth ? "enter" : "skip";
    },
    onUnreadable: ({ path }) => found.skipped.push(path),
  };
  await depthFirst(sandbox, listEntries(sandbox, folder), visitor, signal);
  return found;
}
