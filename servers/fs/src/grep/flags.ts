import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolError } from "@org/mcp-shared";

/** A last name that ripgrep and our own globs read alike. */
const PLAIN_NAME_GLOB = /^(?:[\w.*-]+\/)*((?:[\w.-]|\*(?!\*)|\{[\w.-]+(?:,[\w.-]+)+\})+)$/;

export interface Query {
  pattern: string;
  glob?: string | undefined;
  literal: boolean;
  ignoreCase: boolean;
  includeIgnored: boolean;
}

export function patternFlags({ pattern, literal, ignoreCase }: Query): string[] {
  if (pattern.includes("\0")) {
    throw new ToolError("invalid_arguments", "A pattern cannot hold NUL.");
  }
  // Escapes other than `\n` go first, then classes such as `[^\n]`, which are harmless.
  const bare = literal ? "" : pattern.replace(/\\[^n]/g, "").replace(/\[[^\]]*\]/g, "");
  if (pattern.includes("\n") || bare.includes("\\n")) {
    throw new ToolError(
      "invalid_arguments",
      "The pattern holds a line break, and a match lies within one line.",
      { hint: "Search for one of the lines, and set context to see those around it." },
    );
  }
  return [
    ...["--no-config", "--color=never", "--null", "--with-filename", "--crlf"],
    literal ? "--fixed-strings" : "--engine=auto",
    ignoreCase ? "--ignore-case" : "--case-sensitive",
    // Apart from its flag, since `--regexp==x` would lose the pattern's first character.
    ...["--regexp", pattern],
  ];
}

/** Which files below `folder` to search. `isTop` says that it is an allowed directory. */
export function folderFlags(query: Query, folder: string, isTop: boolean): string[] {
  // `--glob` would override .gitignore. A file type does not, and spares ripgrep the other files.
  const name = PLAIN_NAME_GLOB.exec(query.glob ?? "")?.[1];
  return [
    ...["--hidden", "--glob=!.git", "--no-ignore-global", "--no-ignore-messages"],
    ...(query.includeIgnored ? ["--no-ignore"] : ignoreFlags(folder, isTop)),
    ...(name ? [`--type-add=wanted:${name}`, "--type=wanted"] : []),
  ];
}

/** In a repository ripgrep does as git does. Elsewhere it has to be told to read .gitignore. */
function ignoreFlags(folder: string, isTop: boolean): string[] {
  for (let path = folder; ; path = dirname(path)) {
    if (existsSync(join(path, ".git"))) return [];
    if (path === dirname(path)) {
      return ["--no-require-git", ...(isTop ? ["--no-ignore-parent"] : [])];
    }
  }
}
