import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, ToolError } from "@org/mcp-shared";

/** Matches a glob whose last name ripgrep and picomatch read in the same way. */
const PLAIN_NAME_GLOB = /^(?:[\w.*-]+\/)*((?:[\w.-]|\*(?!\*)|\{[\w.-]+(?:,[\w.-]+)+\})+)$/;

const MAX_STDERR_CHARACTERS = 1024 ** 2;
/** Matches an error about one file or folder, after which ripgrep continues. */
const FILE_PROBLEM = /^rg: (\.(?:\/.*?)?): (?:IO error .*: )?([^:]+ \(os error \d+\)|PCRE2: .*)$/gm;

export interface RipgrepRun {
  args: string[];
  cwd: string;
  /** Receives the output, with one character for each byte. */
  onOutput(chunk: string): void;
  onProblem(path: string, reason: string): void;
}

/** Runs ripgrep to its end, or kills it when the signal fires. */
export async function runRipgrep(run: RipgrepRun, signal: AbortSignal): Promise<void> {
  const executable = await locateRipgrep();
  signal.throwIfAborted();
  const child = spawn(executable, run.args, {
    cwd: run.cwd,
    stdio: ["ignore", "pipe", "pipe"],
    windowsHide: true,
  });
  let stderr = "";
  child.stdout.setEncoding("latin1").on("data", run.onOutput);
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    if (stderr.length < MAX_STDERR_CHARACTERS) stderr += chunk;
  });
  const [status] = await once(child, "close", { signal })
    .catch((error: unknown) => {
      signal.throwIfAborted();
      throw error;
    })
    .finally(() => child.kill("SIGKILL"));

  if (status === null) {
    throw new ToolError("too_large", "The system ended ripgrep, perhaps for lack of memory.", {
      hint: "Search fewer files, with path or glob.",
    });
  }
  // Only a message that names no file is passed on, because a named file might be denied.
  if (status === 2 && /^rg: (?!\.)/.test(stderr)) {
    const [cause = ""] = stderr.replace(/^rg: /, "").split(/\n\n(?=Consider|~~~)/);
    throw new ToolError("invalid_arguments", `The pattern cannot be used: ${cause.trim()}`, {
      hint: "Correct it, or set literal: true to search for plain text.",
    });
  }
  for (const [, path = "", reason = ""] of stderr.matchAll(FILE_PROBLEM)) {
    run.onProblem(path, reason);
  }
}

async function locateRipgrep(): Promise<string> {
  try {
    return (await import("@vscode/ripgrep")).rgPath;
  } catch (cause) {
    throw new ToolError("not_configured", `ripgrep is not installed: ${messageOf(cause)}`, {
      hint: "Ask the user to reinstall this server with its optional dependencies. search_docs works without them.",
      cause,
    });
  }
}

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
  // Escapes other than `\n` are removed first, and then classes such as `[^\n]`, which match no
  // line break.
  const withoutEscapes = literal ? "" : pattern.replace(/\\[^n]/g, "").replace(/\[[^\]]*\]/g, "");
  if (pattern.includes("\n") || withoutEscapes.includes("\\n")) {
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
    // The pattern is a separate argument, because `--regexp==x` would lose its first character.
    ...["--regexp", pattern],
  ];
}

/**
 * The flags that choose the files below `folder`. `isRoot` says that the folder is an allowed
 * directory.
 */
export function folderFlags(query: Query, folder: string, isRoot: boolean): string[] {
  // `--glob` would override .gitignore. A file type does not, and still lets ripgrep skip the other
  // files.
  const name = PLAIN_NAME_GLOB.exec(query.glob ?? "")?.[1];
  return [
    ...["--hidden", "--glob=!.git", "--no-ignore-global", "--no-ignore-messages"],
    ...(query.includeIgnored ? ["--no-ignore"] : ignoreFlags(folder, isRoot)),
    ...(name ? [`--type-add=wanted:${name}`, "--type=wanted"] : []),
  ];
}

/**
 * Inside a repository, ripgrep follows git's rules. Elsewhere it has to be told to read .gitignore.
 */
function ignoreFlags(folder: string, isRoot: boolean): string[] {
  for (let path = folder; ; path = dirname(path)) {
    if (existsSync(join(path, ".git"))) return [];
    if (path === dirname(path)) {
      return ["--no-require-git", ...(isRoot ? ["--no-ignore-parent"] : [])];
    }
  }
}
