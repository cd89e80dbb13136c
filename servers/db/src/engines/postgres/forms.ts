// The forms of PostgreSQL statement that destroy nothing, or nothing that the meter would miss.
import { isListOf, NAME, outline, startsWithAny } from "../../sql/forms.ts";
import type { Token } from "../../sql/tokens.ts";

/**
 * Matches the settings that affect neither the meter nor any constraint. A dot marks a custom one.
 */
export const HARMLESS_SETTING: string = String.raw`(?:APPLICATION_NAME|CLIENT_MIN_MESSAGES|DATESTYLE|ENABLE_\w+|INTERVALSTYLE|LOCK_TIMEOUT|(?:MAINTENANCE_)?WORK_MEM|SEARCH_PATH|STATEMENT_TIMEOUT|TIME ?ZONE|\w+(?: ?\. ?\w+)+)`;

const STATEMENTS = startsWithAny(
  String.raw`\)|SELECT|WITH|VALUES|TABLE|SHOW|EXPLAIN|INSERT|UPDATE|DELETE|MERGE|CALL|DO`,
  "PREPARE|EXECUTE|DEALLOCATE|SAVEPOINT|RELEASE|ROLLBACK|LOCK|NOTIFY|SET CONSTRAINTS",
  "ANALY[SZ]E|COMMENT|REINDEX|VACUUM",
  `(SET( LOCAL| SESSION)?|RESET) ${HARMLESS_SETTING}`,
  "CREATE( GLOBAL| LOCAL)?( TEMP| TEMPORARY| UNLOGGED)? (TABLE|SEQUENCE)",
  "CREATE( OR REPLACE)?( TEMP| TEMPORARY)?( RECURSIVE| MATERIALIZED)? VIEW",
  "CREATE( OR REPLACE)? (FUNCTION|PROCEDURE|RULE)",
  "CREATE( UNIQUE)? INDEX",
  "CREATE( CONSTRAINT)? TRIGGER",
  "CREATE (DATABASE|DOMAIN|SCHEMA|STATISTICS|TYPE)",
  `ALTER TYPE ${NAME} ADD VALUE`,
  `ALTER (INDEX|SEQUENCE|TYPE|VIEW)( IF EXISTS)? ${NAME} (RENAME TO|OWNED BY)`,
);

const ALTER_TABLE = new RegExp(`^ALTER TABLE( IF EXISTS)?( ONLY)? ${NAME} `);
/** A change of type can lose data only by rewriting the table, which the meter sees. */
const TABLE_ACTIONS = startsWithAny(
  "ADD|RENAME|VALIDATE CONSTRAINT|ENABLE TRIGGER",
  String.raw`ALTER( COLUMN)? \S+ (ADD GENERATED|(SET|DROP) (DEFAULT|NOT NULL)|SET STATISTICS)`,
  String.raw`ALTER( COLUMN)? \S+( SET DATA)? TYPE(?!.* USING )`,
);

export function isKnownForm(tokens: readonly Token[]): boolean {
  const text = outline(tokens);
  return STATEMENTS.test(text) || isListOf(text, ALTER_TABLE, TABLE_ACTIONS);
}
