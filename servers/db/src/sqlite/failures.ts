import { ToolError } from "@org/mcp-shared";
import { readOnlyRefusal, UnknownName } from "../sql/refusals.ts";
import { type Failure, NO_DRIVER, NOT_A_READ } from "./messages.ts";

const UNKNOWN_NAME = /^no such table: (.+)|(?:^no such column: "?|has no column named )([^"]+)/;

/** What went wrong in a child process, in the project's error shape. */
export function explainFailure({ code, message }: Failure, path: string): ToolError {
  if (code === NOT_A_READ) return readOnlyRefusal("This statement would write.");
  if (code === NO_DRIVER) {
    return new ToolError(
      "not_configured",
      `better-sqlite3 is not built for Node ${process.version}.`,
      {
        hint: "Ask the user to install the server again, with scripts allowed and the Node that the host runs.",
      },
    );
  }
  if (code === "ENOENT" || code === "ENOTDIR") {
    return new ToolError("not_found", `The database ${path} does not exist.`, {
      hint: "Ask the user to correct the path in the server's arguments, and to make it absolute.",
    });
  }
  if (code === "SQLITE_NOTADB" || code.startsWith("SQLITE_CORRUPT")) {
    return new ToolError(
      "unsupported",
      `${path} cannot be read as a SQLite database: ${message}.`,
      { hint: "Ask the user for a sound, unencrypted SQLite file." },
    );
  }
  if (code === "SQLITE_READONLY_ROLLBACK") {
    return new ToolError(
      "conflict",
      `A write to ${path} was interrupted, and the server may not roll it back.`,
      { hint: "Ask the user to open the database once in the program that writes it." },
    );
  }
  if (/^(EACCES|EPERM|ELOOP|SQLITE_CANTOPEN|SQLITE_READONLY)/.test(code)) {
    return new ToolError(
      "permission_denied",
      `The database ${path} cannot be opened: ${message}.`,
      { hint: "Ask the user to check the permissions of the file and of its folder." },
    );
  }
  if (code.startsWith("SQLITE_BUSY")) {
    return new ToolError("conflict", `Another program has locked ${path}.`, {
      hint: "Call again when it has finished writing.",
      retryable: true,
    });
  }
  if (code === "SQLITE_TOOBIG") return new ToolError("too_large", `SQLite says: ${message}.`);
  const [, table, column] = UNKNOWN_NAME.exec(message) ?? [];
  const said = `SQLite says: ${message}`;
  if (message.startsWith("no such function")) {
    return new ToolError("query_failed", said, {
      hint: "Use SQLite's own, such as strftime('%Y', day) for a year. PRAGMA function_list names them all.",
    });
  }
  if (table) return new UnknownName(said, "table", table);
  return column ? new UnknownName(said, "column", column) : new ToolError("query_failed", said);
}
