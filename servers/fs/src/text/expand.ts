import { lstatSync } from "node:fs";
import { sep } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { Skipped } from "../finding/skipped.ts";
import { walkFiles } from "../finding/walk.ts";
import type { Entry } from "../folders/entries.ts";
import { compileGlob, reachOf } from "../folders/glob.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

export const MAX_FILES = 1000;
const WILDCARD = /[*?[{]/;

/** A file to read, or what to report in its place. */
export interface Wanted {
  requested: string;
  failure?: ToolError;
}

/** Replaces each glob by its files, in order. A name that exists, like `[id].ts`, is no glob. */
export async function expandGlobs(
  sandbox: Sandbox,
  paths: string[],
  signal: AbortSignal,
): Promise<Wanted[]> {
  const wanted: Wanted[] = [];
  for (const requested of paths) {
    try {
      if (!WILDCARD.test(requested) || (await exists(sandbox, requested))) {
        wanted.push({ requested });
      } else {
        wanted.push(...(await matchesOf(sandbox, requested, signal)));
      }
    } catch (failure) {
      if (!(failure instanceof ToolError) || signal.aborted) throw failure;
      wanted.push({ requested, failure });
    }
  }
  return wanted;
}

function exists(sandbox: Sandbox, requested: string): Promise<boolean> {
  return sandbox.reading(requested, lstatSync).then(
    () => true,
    () => false,
  );
}

async function matchesOf(sandbox: Sandbox, glob: string, signal: AbortSignal): Promise<Wanted[]> {
  const spelling = glob.replaceAll(sep, "/");
  let baseEnd = spelling.lastIndexOf("/", spelling.search(WILDCARD)) + 1;
  // The folders before the pattern may have such names too.
  for (
    let end = spelling.indexOf("/", baseEnd) + 1;
    end > 0;
    end = spelling.indexOf("/", end) + 1
  ) {
    if (!(await exists(sandbox, spelling.slice(0, end)))) break;
    baseEnd = end;
  }
  const [base, pattern] = [spelling.slice(0, baseEnd), spelling.slice(baseEnd)];
  const [matches, reach] = [compileGlob(pattern), reachOf(pattern)];
  const found: string[] = [];
  const skipped = new Skipped();
  const wants = ({ kind, relative, depth }: Entry): boolean =>
    kind === "file" ? depth > 0 && matches(relative) : depth < reach;
  const visit = ({ relative }: Entry): void => {
    if (found.push(base + relative) <= MAX_FILES) return;
    throw new ToolError("too_large", `More than ${MAX_FILES} files match. Use a narrower glob.`);
  };
  await sandbox.reading(base || ".", (folder) =>
    walkFiles(sandbox, folder, { wants, visit, skipped }, signal),
  );
  const unread = skipped.summary(Number.POSITIVE_INFINITY)?.files ?? [];
  if (found.length + unread.length === 0) {
    throw new ToolError("not_found", "ENOENT: no file has this name or matches it as a glob.");
  }
  return [
    ...found.sort().map((requested) => ({ requested })),
    ...unread.map(({ path, reason }) => ({
      requested: path,
      failure: new ToolError("unsupported", reason),
    })),
  ];
}
