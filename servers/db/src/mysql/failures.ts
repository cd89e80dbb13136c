import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { readOnlyRefusal, UnknownName } from "../sql/refusals.ts";

/** MariaDB's number, for which the driver knows another name. */
const STATEMENT_TIMEOUT = 1969;

/** What the server said of a statement, in the project's error shape. */
export function explainFailure(error: Error): ToolError {
  const code = systemCodeOf(error) ?? "";
  const said = `MySQL says: ${error.message}`;
  const [, name = ""] = /'(.*?)'/.exec(error.message) ?? [];
  if (/^ER_(NO_SUCH_TABLE|BAD_TABLE_ERROR)$/.test(code)) {
    return new UnknownName(said, "table", name);
  }
  if (code === "ER_BAD_FIELD_ERROR") return new UnknownName(said, "column", name);
  if (code === "ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION") {
    return readOnlyRefusal("This statement would write.");
  }
  if (/ACCESS_DENIED|OPTION_PREVENTS/.test(code)) {
    return new ToolError("permission_denied", said, {
      hint: "The database user lacks this right. Ask the user to grant it, if it is needed.",
    });
  }
  if (code === "ER_QUERY_TIMEOUT" || ("errno" in error && error.errno === STATEMENT_TIMEOUT)) {
    return new ToolError("timeout", said);
  }
  if (/^ER_LOCK_(DEADLOCK|WAIT_TIMEOUT)$/.test(code)) {
    return new ToolError("conflict", said, { hint: "Call again.", retryable: true });
  }
  return new ToolError("query_failed", said);
}
