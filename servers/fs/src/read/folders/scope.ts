import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { compileGlob, type Matcher } from "../../sandbox/glob.ts";
import { isInside } from "../../sandbox/paths.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";

/**
 * The paths to search: `requested` if given, or else every readable allowed directory that is not
 * inside another.
 */
export async function resolveSearchPaths(
  sandbox: Sandbox,
  requested: string | undefined,
): Promise<string[]> {
  if (requested !== undefined) return [requested];
  const usable = new Set<string>();
  for (const { real } of sandbox.directories) {
    try {
      if (await sandbox.reading(real, existsSync)) usable.add(real);
    } catch (error) {
      // One directory that is gone or denied must not fail the search.
      if (!(error instanceof ToolError)) throw error;
    }
  }
  const outermost = [...usable].filter(
    (path, _index, all) => !all.some((other) => other !== path && isInside(path, other)),
  );
  // If no directory is usable, the search runs on the first one, whose error then tells the caller
  // why.
  return outermost.length > 0 ? outermost : ["."];
}

/**
 * Compiles the `glob` argument into a test of relative paths. A glob without `/` matches at any
 * depth, and a leading `!` negates the glob.
 */
export function fileFilter(glob: string | undefined): Matcher {
  if (!glob) return () => true;
  const isNegated = /^!(?!\()./.test(glob);
  const positive = (isNegated ? glob.slice(1) : glob).replace(/\/$/, "/**");
  if (isAbsolute(positive)) {
    throw new ToolError(
      "invalid_arguments",
      `The glob ${glob} is absolute, so it can match nothing.`,
      { hint: 'Put the directory in "path", and make the glob relative to it.' },
    );
  }
  const matches = compileGlob(
    positive.includes("/") ? positive.replace(/^\.\/(?=.)/, "") : `**/${positive}`,
  );
  return (path) => matches(path) !== isNegated;
}
