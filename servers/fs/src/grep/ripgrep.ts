import { spawn } from "node:child_process";
import { once } from "node:events";
import { messageOf, ToolError } from "@org/mcp-shared";

const MAX_STDERR_CHARACTERS = 1024 ** 2;
/** A complaint about one file or folder, after which the search goes on. */
const FILE_PROBLEM = /^rg: (\.(?:\/.*?)?): (?:IO error .*: )?([^:]+ \(os error \d+\)|PCRE2: .*)$/gm;

export interface Run {
  args: string[];
  cwd: string;
  /** Gets the output with one character for each byte. */
  onOutput(chunk: string): void;
  onProblem(path: string, reason: string): void;
}

/** Runs ripgrep to its end, or kills it when the signal fires. */
export async function runRipgrep(run: Run, signal: AbortSignal): Promise<void> {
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
  // Only a message that names no file may be passed on, since that file may be denied.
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
