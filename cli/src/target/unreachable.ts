import { messageOf, systemCodeOf } from "@org/mcp-shared/errors";
import { Failure } from "../failure.ts";
import { nameOf, type Target } from "./target.ts";

/** Why no connection came about, and what to do about it. */
export function unreachable(target: Target, error: unknown): Failure {
  const cause = rootCause(error);
  const name = nameOf(target);
  if ("url" in target) {
    return new Failure(
      `Could not connect to ${name}: ${messageOf(cause) || systemCodeOf(cause)}`,
      "Check the address, whose path is often /mcp, and that the server is running.",
    );
  }
  const code = systemCodeOf(cause);
  if (code === "ENOENT" || code === "EACCES") {
    return new Failure(
      `Could not start "${name}": ${code === "ENOENT" ? "no such command" : "it is not executable"}.`,
      "Give the program and each of its arguments as separate words, as in: node server.js",
    );
  }
  return new Failure(
    `"${name}" did not answer as an MCP server: ${messageOf(cause)}`,
    "Run the command alone to see what it prints.",
  );
}

export function unauthorized(target: Target): Failure {
  return new Failure(
    `${nameOf(target)} refused access.`,
    "Set MCP_AUTH_TOKEN to a token that the server accepts.",
  );
}

function rootCause(error: unknown): unknown {
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}
