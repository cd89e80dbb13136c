import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import { LockTimeoutError, readOnlyError, UnknownNameError } from "../../sql/errors.ts";
import { connectionLostError } from "../remote/connect.ts";
import { MAX_ROW_BYTES } from "./connect.ts";

/** MariaDB's error number for a statement timeout. mysql2 maps the number to an unrelated code. */
const STATEMENT_TIMEOUT = 1969;

/** Whether the server refused one statement, and the connection can still be used. */
export function isStatementError(error: unknown): error is Error {
  return (
    error instanceof Error &&
    "sqlState" in error &&
    !("fatal" in error) &&
    !/SHUTDOWN|TOO_LARGE/.test(systemCodeOf(error) ?? "")
  );
}

/** Says why a connection has ended. */
export function toCloseReason(error: unknown): ToolError {
  // The server also sends ER_NET_PACKET_TOO_LARGE, for a large statement, but with a SQLSTATE.
  const isOurLimit = error instanceof Error && !("sqlState" in error);
  if (!isOurLimit || systemCodeOf(error) !== "ER_NET_PACKET_TOO_LARGE") {
    return connectionLostError(error);
  }
  const message = `A row of the result takes more than ${formatBytes(MAX_ROW_BYTES)}.`;
  return new ToolError("too_large", message, { hint: "Select parts of the values with substr()." });
}

/** Turns the server's error for a statement into a `ToolError`. */
export function toToolError(error: Error): ToolError {
  const code = systemCodeOf(error) ?? "";
  const description = `MySQL says: ${error.message}`;
  const [, name = ""] = /'(.*?)'/.exec(error.message) ?? [];
  if (/^ER_(NO_SUCH_TABLE|BAD_TABLE_ERROR)$/.test(code)) {
    return new UnknownNameError(description, "table", name);
  }
  if (code === "ER_BAD_FIELD_ERROR") return new UnknownNameError(description, "column", name);
  if (code === "ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION") {
    return readOnlyError("This statement would write.");
  }
  if (/ACCESS_DENIED|OPTION_PREVENTS/.test(code)) {
    return new ToolError("permission_denied", description, {
      hint: "The database user lacks this right. Ask the user to grant it, if it is needed.",
    });
  }
  if (code === "ER_QUERY_TIMEOUT" || ("errno" in error && error.errno === STATEMENT_TIMEOUT)) {
    return new ToolError("timeout", description);
  }
  if (code === "ER_LOCK_WAIT_TIMEOUT") return new LockTimeoutError(description);
  if (code === "ER_LOCK_DEADLOCK") {
    return new ToolError("conflict", description, { hint: "Call again.", retryable: true });
  }
  return new ToolError("query_failed", description);
}
