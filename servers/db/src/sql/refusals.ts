import { type ErrorShape, ToolError } from "@org/mcp-shared/errors";
import { lastPart, wordSet } from "./tokens.ts";

/** How the statements that are no reads start, in any of the dialects. */
const OTHER_VERBS = wordSet(`
  ABORT ALTER ANALYSE ANALYZE ATTACH BACKUP BEGIN BINLOG CALL CHANGE CHECKPOINT CLOSE CLUSTER COMMENT
  COMMIT COPY CREATE DEALLOCATE DECLARE DELETE DETACH DISCARD DO DROP END EXECUTE FETCH FLUSH GRANT
  HANDLER IMPORT INSERT INSTALL KILL LISTEN LOAD LOCK MERGE MOVE NOTIFY OPTIMIZE PREPARE PURGE REASSIGN
  REFRESH REINDEX RELEASE RENAME REPAIR REPLACE RESET REVOKE ROLLBACK SAVEPOINT SECURITY SET SHUTDOWN
  START STOP TRUNCATE UNINSTALL UNLISTEN UNLOCK UPDATE USE VACUUM XA`);

export function readOnlyRefusal(reason: string): ToolError {
  return new ToolError("permission_denied", `${reason} This tool is read-only.`, {
    hint: "Send a statement that only reads. Changes need execute, which the server offers with --write.",
  });
}

/** For a statement that starts with none of `reads`: either a write or a slip of the pen. */
export function notARead(verb: string, reads: ReadonlySet<string>): ToolError {
  if (OTHER_VERBS.has(verb)) return readOnlyRefusal(`${verb} is not a read.`);
  return new ToolError("query_failed", "The SQL does not start with a known statement.", {
    hint: `Start it with one of: ${[...reads].join(", ")}.`,
  });
}

export function escapeRefusal(what: string): ToolError {
  return new ToolError("permission_denied", `${what} reaches beyond the database's data.`, {
    hint: "No setting allows it. If it is needed, ask the user to run it in the database's own client.",
  });
}

/** A table or column that the database does not know, for which the nearest can be suggested. */
export class UnknownName extends ToolError {
  readonly kind: "table" | "column";
  /** Without the schema or table before it. */
  readonly written: string;

  constructor(
    message: string,
    kind: "table" | "column",
    written: string,
    {
      code = "query_failed",
      hint = "Check the names with list_tables and describe_table.",
    }: Partial<ErrorShape> = {},
  ) {
    super(code, message, { hint });
    this.kind = kind;
    this.written = lastPart(written);
  }
}
