import { messageOf, ToolError } from "@org/mcp-shared";
import picomatch from "picomatch";

/** Wildcards are limited, because matching time grows as a power of their number. */
const MAX_STARS_PER_NAME = 5;
const MAX_GLOBSTARS = 4;

export type Matcher = (path: string) => boolean;

/**
 * Compiles a glob for paths that use `/`. The glob matches dotfiles, and ignores the Unicode form.
 */
export function compileGlob(glob: string, { ignoreCase = false } = {}): Matcher {
  checkWildcards(glob);
  const normalized = glob.normalize("NFC");
  // Outside an extended glob, picomatch would take `(auth)` for a regular expression's group.
  const escaped = /(?<!\\)[?*+@!]\(/.test(normalized)
    ? normalized
    : normalized.replace(/(?<!\\)[()|]/g, "\\$&");
  try {
    // Without the `s` flag, a line break in a name would stop `**`. `debug` makes a bad glob throw.
    const flags = ignoreCase ? "si" : "s";
    const options = {
      dot: true,
      posix: true,
      strictSlashes: true,
      fastpaths: false,
      debug: true,
      flags,
    };
    const expression = picomatch.makeRe(escaped, options);
    return (path) => expression.test(path.normalize("NFC"));
  } catch (error) {
    throw new ToolError("invalid_arguments", `${glob} is no valid glob: ${messageOf(error)}`);
  }
}

/**
 * Compiles `excludePatterns`. A pattern without `*` matches at any depth. A pattern with `*` is a
 * glob on the relative path.
 */
export function compileExcludes(patterns: string[]): Matcher {
  const matchers = patterns.filter(Boolean).map((pattern) => {
    const glob = pattern.replace(/^\.\//, "").replace(/(?<=.)\/$/, "");
    return compileGlob(glob.includes("*") ? glob : `**/${glob}`);
  });
  return (path) => matchers.some((matches) => matches(path));
}

/** The greatest depth at which `glob` can match. */
export function maxGlobDepth(glob: string): number {
  return /\*\*|^!|\(/.test(glob) ? Number.POSITIVE_INFINITY : glob.split("/").length;
}

function checkWildcards(glob: string): void {
  // Alternatives in braces are tried one after the other, so only the one with the most stars
  // counts.
  const longest = glob.replace(/\{([^{}]*)\}/g, (_group, choices: string) =>
    choices.split(",").reduce((a, b) => (countStars(b) > countStars(a) ? b : a)),
  );
  const names = longest.split("/");
  const globstars = names.filter((name) => name === "**").length;
  if (globstars <= MAX_GLOBSTARS && names.every((name) => countStars(name) <= MAX_STARS_PER_NAME)) {
    return;
  }
  throw new ToolError(
    "too_large",
    `${glob} has more than ${MAX_STARS_PER_NAME} * in one name, or more than ${MAX_GLOBSTARS} **.`,
    { hint: "Use a simpler glob." },
  );
}

function countStars(name: string): number {
  return name.match(/\*+/g)?.length ?? 0;
}
