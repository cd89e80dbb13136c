import { UsageError } from "../failure.ts";
import { maskerFor } from "../secrets/masker.ts";

/** A server to start. It gets our environment, with `env` on top. */
export interface ProcessTarget {
  command: string;
  args: string[];
  env?: Record<string, string> | undefined;
  cwd?: string | undefined;
}

/** A Streamable HTTP endpoint. */
export interface UrlTarget {
  url: URL;
  headers: Record<string, string>;
}

export type Target = ProcessTarget | UrlTarget;

export const TARGET_USAGE = "(--url URL | -- COMMAND...)";
export const URL_HELP = "a server's HTTP endpoint; MCP_AUTH_TOKEN is sent as its bearer token";

/** The server that the command line names. */
export function targetOf(url: string | undefined, [command, ...args]: string[]): Target {
  if (url === undefined && command) return { command, args };
  if (url !== undefined && command === undefined) return urlTarget(url);
  throw new UsageError(
    url === undefined ? "No server is named." : "Both --url and a command are given.",
    "End the line with -- and the server's command, or give --url URL.",
  );
}

function urlTarget(text: string): UrlTarget {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new UsageError("--url is not an HTTP address.", "Write it as http://127.0.0.1:8080/mcp.");
  }
  if (url.username || url.password) {
    throw new UsageError("--url holds a user or password.", "Put a token in MCP_AUTH_TOKEN.");
  }
  const token = process.env.MCP_AUTH_TOKEN?.trim();
  if (token && !/^[ -~]+$/.test(token)) {
    throw new UsageError("MCP_AUTH_TOKEN holds a character that no header may.", "Set it anew.");
  }
  return { url, headers: token ? { authorization: `Bearer ${token}` } : {} };
}

/** Names a target in a message, without the arguments or query that may hold a secret. */
export function nameOf(target: Target): string {
  if ("url" in target) return target.url.origin + target.url.pathname;
  // A whole command line may have been given as one word.
  return maskerFor(target).text(target.command);
}
