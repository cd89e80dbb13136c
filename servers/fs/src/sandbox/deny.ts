import { isAbsolute, sep } from "node:path";
import { expandHome } from "@org/mcp-shared";
import { compileGlob, type Matcher } from "../folders/glob.ts";
import { locate } from "./locate.ts";

const GLOB_SYNTAX = /[*?[\]{}()!|\\]/g;

/**
 * Tests absolute paths against `--deny`, or is `undefined` without rules. A glob matches the end of
 * a path, so what is denied does not depend on which directories are allowed. It ignores letter
 * case and Unicode form, as some file systems do.
 */
export async function denyRules(globs: string[]): Promise<Matcher | undefined> {
  if (globs.length === 0) return undefined;
  const spellings = await Promise.all(
    globs.map((glob) => spellingsOf(withSlashes(expandHome(glob)))),
  );
  const matchers = spellings.flat().map((glob) => {
    // What lies in a denied folder is denied with it, so a final `/**` adds nothing.
    const tail = glob.replace(/^(\.?\/|\*\*\/)+/, "").replace(/(\/\*\*|\/)+$/, "");
    return compileGlob(`**/${tail || "*"}`, { ignoreCase: true });
  });
  return (path) => {
    const relative = withSlashes(path).replace(/^\/+/, "");
    return matchers.some((matches) => matches(relative));
  };
}

/** An absolute glob also stands for its real path, since that is what gets checked. */
async function spellingsOf(glob: string): Promise<string[]> {
  if (!isAbsolute(glob)) return [glob];
  const wildcard = glob.search(/[*?{]/);
  const baseEnd = wildcard < 0 ? glob.length : glob.lastIndexOf("/", wildcard);
  const { path } = await locate(glob.slice(0, baseEnd) || "/");
  return [glob, withSlashes(path).replace(GLOB_SYNTAX, "\\$&") + glob.slice(baseEnd)];
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
