import { ToolError } from "@org/mcp-shared";
import type pg from "pg";
import { readOnlyRefusal, UnknownName } from "../sql/refusals.ts";

/** What the server said of a statement, in the project's error shape. */
export function explainFailure({ code = "", message, detail, hint }: pg.DatabaseError): ToolError {
  const said = `PostgreSQL says: ${message}${detail ? `. ${detail}` : ""}`;
  const [, kind, name] =
    /^(relation|table|column) "?([^"]+?)"? (?:of relation .* )?does not exist/.exec(message) ?? [];
  if (name) return new UnknownName(said, kind === "column" ? "column" : "table", name);
  if (code === "25006") return readOnlyRefusal(`${said}.`);
  if (code === "42501") {
    return new ToolError("permission_denied", said, {
      hint: "The database role lacks this right. Ask the user to grant it, if it is needed.",
    });
  }
  if (code === "57014") return new ToolError("timeout", said);
  if (/^(40001|40P01|55P03)$/.test(code)) {
    return new ToolError("conflict", said, { hint: "Call again.", retryable: true });
  }
  return new ToolError(/^5[34]/.test(code) ? "too_large" : "query_failed", said, { hint });
}
