import { ToolError } from "@org/mcp-shared";

const READS = new Set(["SELECT", "WITH", "VALUES"]);
const WRITES = new Set(
  `ALTER ANALYZE ATTACH BEGIN COMMIT CREATE DELETE DETACH DROP END INSERT REINDEX RELEASE REPLACE
   ROLLBACK SAVEPOINT TRUNCATE UPDATE VACUUM`.split(/\s+/),
);
/** For these, an argument says what to report on. For any other it is a new setting. */
const REPORTING_PRAGMAS = new Set(
  `FOREIGN_KEY_CHECK FOREIGN_KEY_LIST INDEX_INFO INDEX_LIST INDEX_XINFO INTEGRITY_CHECK QUICK_CHECK
   TABLE_INFO TABLE_LIST TABLE_XINFO`.split(/\s+/),
);
/** These act even with no argument. */
const ACTING_PRAGMAS = new Set([
  "INCREMENTAL_VACUUM",
  "OPTIMIZE",
  "SHRINK_MEMORY",
  "WAL_CHECKPOINT",
]);

/**
 * The first of three layers, before SQLite's verdict on the statement and the read-only connection.
 * It stops what those let through: `ATTACH`, `VACUUM INTO`, and pragmas, which take effect as soon
 * as they are prepared, even behind `EXPLAIN`.
 */
export function judgeStatement(tokens: readonly string[]): "query" | "report" {
  let words = onlyStatement(tokens).map((token) => token.toUpperCase());
  const isExplained = words[0] === "EXPLAIN";
  if (isExplained) words = words.slice(words[1] === "QUERY" && words[2] === "PLAN" ? 3 : 1);

  const [keyword = "", ...rest] = words;
  if (keyword === "PRAGMA") {
    if (pragmaReads(rest)) return "report";
    throw readOnlyRefusal("This pragma would change a setting or the file.");
  }
  if (!READS.has(keyword) && !WRITES.has(keyword)) {
    throw new ToolError(
      "query_failed",
      "The SQL does not start with a statement that SQLite knows.",
      {
        hint: "Start it with SELECT, WITH, VALUES, EXPLAIN or PRAGMA.",
      },
    );
  }
  if (isExplained) return "report";
  if (READS.has(keyword)) return "query";
  throw readOnlyRefusal(`${keyword} is not a read.`);
}

export function readOnlyRefusal(reason: string): ToolError {
  return new ToolError("permission_denied", `${reason} The database is open read-only.`, {
    hint: "Use SELECT, WITH, VALUES, EXPLAIN or a pragma that only reports.",
  });
}

function onlyStatement(tokens: readonly string[]): readonly string[] {
  const statement = tokens.slice(
    tokens.findIndex((token) => token !== ";"),
    tokens.findLastIndex((token) => token !== ";") + 1,
  );
  if (!statement.includes(";")) return statement;
  throw new ToolError("permission_denied", "Only one statement, which reads, can run at a time.", {
    hint: "Send each statement in a call of its own.",
  });
}

function pragmaReads(words: string[]): boolean {
  const [quoted = "", ...argument] = words[1] === "." ? words.slice(2) : words;
  const name = quoted.replace(/^["'`[]|["'`\]]$/g, "");
  return argument.length > 0 ? REPORTING_PRAGMAS.has(name) : !ACTING_PRAGMAS.has(name);
}
