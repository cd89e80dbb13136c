// The forms of MySQL statement that destroy nothing, or nothing that the meter would miss.
import { isListOf, NAME, outline, startsWithAny } from "../../sql/forms.ts";
import type { Token } from "../../sql/tokens.ts";

/** Matches a statement that stores code without running it. */
export const DEFINES_CODE: RegExp = startsWithAny(
  String.raw`CREATE( ALGORITHM = \w+)?( DEFINER = \S+( \)| @ ${NAME})?)?( SQL SECURITY \w+)? (VIEW|TRIGGER|FUNCTION(?!.* SONAME )|PROCEDURE)`,
);

const STATEMENTS = startsWithAny(
  String.raw`\)|SELECT|WITH|VALUES|TABLE|SHOW|DO|INSERT|REPLACE|UPDATE|DELETE`,
  "SAVEPOINT|RELEASE|ROLLBACK",
  // Other storage engines can be a second name for rows that are stored elsewhere.
  "CREATE( TEMPORARY)? TABLE(?!.* ENGINE (?!(= )?(INNODB|MYISAM|ARIA|MEMORY)( |$)))",
  "CREATE( UNIQUE| FULLTEXT| SPATIAL)? INDEX",
  "CREATE (DATABASE|SCHEMA|SEQUENCE)",
  "(ANALYZE|CHECK|OPTIMIZE|RENAME) TABLES?",
);

const ASSIGNMENTS = startsWithAny(
  `@ (?!@)${NAME} (: )?=`,
  "NAMES UTF8MB4",
  String.raw`(SESSION |@ @ (SESSION \. )?)?(TIME_ZONE|(INNODB_)?LOCK_WAIT_TIMEOUT|SQL_SAFE_UPDATES) =`,
);

const ALTER_TABLE = new RegExp(`^ALTER TABLE( IF EXISTS)? ${NAME} `);
/** A new primary key is missing here, because it can turn each NULL of its columns into a zero. */
const TABLE_ACTIONS = startsWithAny(
  String.raw`ADD(?!( CONSTRAINT( \S+)?)? PRIMARY )`,
  String.raw`ALTER( COLUMN)? \S+ (SET|DROP) DEFAULT`,
  "RENAME",
  String.raw`(ALGORITHM|COMMENT|LOCK)( =)? \S+$`,
);

export function isKnownForm(tokens: readonly Token[]): boolean {
  const text = outline(tokens);
  return (
    STATEMENTS.test(text) ||
    DEFINES_CODE.test(text) ||
    isListOf(text, /^SET /, ASSIGNMENTS) ||
    isListOf(text, ALTER_TABLE, TABLE_ACTIONS)
  );
}
