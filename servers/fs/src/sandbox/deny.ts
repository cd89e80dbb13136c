import { isAbsolute, sep } from "node:path";
import { expandHome } from "@org/mcp-shared";
import { compileGlob, type Matcher } from "./glob.ts";
import { locate } from "./locate.ts";

const GLOB_SYNTAX = /[*?[\]{}()!|\\]/g;

/**
 * Compiles the `--deny` globs into a test of absolute paths, or returns `undefined` if there are
 * none. A glob matches the end of a path, so what is denied does not depend on which directories
 * are allowed. The test ignores letter case and Unicode form, as some file systems do.
 */
export async function compileDenyRules(globs: string[]): Promise<Matcher | undefined> {
  if (globs.length === 0) return undefined;
  const variants = await Promise.all(
    globs.map((glob) => withRealPath(withSlashes(expandHome(glob)))),
  );
  const matchers = variants.flat().map((glob) => {
    // Everything in a denied folder is denied too, so a final `/**` adds nothing.
    const tail = glob.replace(/^(\.?\/|\*\*\/)+/, "").replace(/(\/\*\*|\/)+$/, "");
    return compileGlob(`**/${tail || "*"}`, { ignoreCase: true });
  });
  return (path) => {
    const relative = withSlashes(path).replace(/^\/+/, "");
    return matchers.some((matches) => matches(relative));
  };
}

/**
 * Adds the real path of an absolute glob as a second glob, because the sandbox checks real paths.
 */
async function withRealPath(glob: string): Promise<string[]> {
  if (!isAbsolute(glob)) return [glob];
  const wildcard = glob.search(/[*?{]/);
  const baseEnd = wildcard < 0 ? glob.length : glob.lastIndexOf("/", wildcard);
  const { path } = await locate(glob.slice(0, baseEnd) || "/");
  return [glob, withSlashes(path).replace(GLOB_SYNTAX, "\\$&") + glob.slice(baseEnd)];
}

function withSlashes(path: string): string {
  return path.replaceAll(sep, "/");
}
