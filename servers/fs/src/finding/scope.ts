import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { ToolError } from "@org/mcp-shared";
import { compileGlob, type Matcher } from "../folders/glob.ts";
import { isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

/** Where to search: `requested`, or else each allowed directory that can be seen, none twice. */
export async function placesToSearch(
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
  // Without any, the first directory's refusal says why.
  return outermost.length > 0 ? outermost : ["."];
}

/** Tests relative paths. A glob without `/` matches at any depth, and a first `!` turns it round. */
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
