// Checks each tokenizer against its real database, since both must read SQL in the same way.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mysqlRules } from "../engines/mysql/rules.ts";
import { postgresRules } from "../engines/postgres/rules.ts";
import { sqliteRules } from "../engines/sqlite/rules.ts";
import { ENGINES, openStore } from "../testing/engines.fixture.ts";

const seed = 20260101;
const text = fc.string({
  unit: fc.constantFrom(..."'\"`[];-/*\\$#\n ?é", "DROP", "END", "$$", "/*!"),
});
const within =
  (quote, escaped = quote + quote) =>
  (value) =>
    quote + value.replaceAll(quote, escaped) + quote;
const backslashed = (quote) => (value) =>
  within(quote, `\\${quote}`)(value.replaceAll("\\", "\\\\"));
const lineComment = (start) => text.map((words) => ` ${start}${words.replaceAll("\n", "")}\n`);
const blockComment = text.map((words) => ` /* ${words.replaceAll("/", "")} */`);

const DIALECTS = {
  sqlite: {
    rules: sqliteRules,
    strings: [within("'")],
    name: within('"'),
    comments: [lineComment("--")],
    forbidden: [
      "ATTACH 'x' AS y",
      "VACUUM INTO 'x'",
      "PRAGMA query_only = 0",
      "EXPLAIN QUERY PLAN PRAGMA main . query_only ( 0 )",
    ],
    routine:
      "CREATE TEMP TRIGGER t AFTER INSERT ON a BEGIN SELECT CASE WHEN 1 THEN STRING END ; SELECT 1 ; END",
  },
  postgres: {
    rules: postgresRules,
    strings: [
      within("'"),
      (value) => `E${backslashed("'")(value)}`,
      (value) => `e'' -- '\n ${backslashed("'")(value)}`,
      (value) => `$q$${value}$q$`,
    ],
    name: within('"'),
    comments: [lineComment("--"), blockComment.map((inner) => ` /*${inner} ' */`)],
    forbidden: [
      "SELECT STRING , pg_read_file ( STRING )",
      "SELECT ( STRING ) . lo_import",
      "COPY t TO PROGRAM STRING",
    ],
    routine:
      "CREATE FUNCTION f ( ) RETURNS text BEGIN ATOMIC SELECT 1 ; SELECT CASE WHEN true THEN STRING END ; END",
  },
  mysql: {
    rules: mysqlRules,
    strings: [
      backslashed("'"),
      backslashed('"'),
      (value) => within("'")(value.replaceAll("\\", "\\\\")),
    ],
    name: within("`"),
    comments: [lineComment("-- "), lineComment("#")],
    forbidden: [
      "SELECT STRING INTO OUTFILE STRING",
      "SELECT STRING , load_file ( STRING )",
      "SET GLOBAL x = STRING",
    ],
    routine:
      "CREATE PROCEDURE p ( ) BEGIN IF 1 THEN BEGIN SELECT STRING ; END ; END IF ; REPEAT DO 1 ; UNTIL 1 END REPEAT ; END",
  },
};

describe.for(ENGINES)("%s", (engine) => {
  const { rules, strings, name, comments, forbidden, routine } = DIALECTS[engine];
  const gap = fc.oneof(fc.constantFrom(" ", "\n", "\t\r\f"), blockComment, ...comments);
  const quoting = fc.constantFrom(...strings);
  /**
   * Picks a template and varies its letter case. STRING becomes any string, and a space any gap.
   */
  const disguised = (templates) =>
    fc
      .tuple(
        fc.constantFrom(...templates).chain((sql) => fc.mixedCase(fc.constant(sql))),
        text,
        quoting,
        gap,
      )
      .map(([sql, value, quote, filler]) =>
        sql
          .split(" ")
          .map((word) => (/^STRING$/i.test(word) ? quote(value) : word))
          .join(filler),
      );

  test("no comment, string or letter case hides a forbidden statement", () => {
    fc.assert(
      fc.property(gap, disguised(forbidden), (filler, sql) => {
        expect(() => rules.checkRead(rules.tokenize(filler + sql))).toThrow(
          expect.objectContaining({ code: "permission_denied" }),
        );
      }),
      { seed, numRuns: 1000 },
    );
  });

  test("a script splits into the statements that it was made of", () => {
    const statements = fc.array(
      disguised(["SELECT STRING", "BEGIN", "UPDATE t SET a = ( STRING )", routine]),
    );
    fc.assert(
      fc.property(statements, gap, (parts, filler) => {
        expect(
          rules.split(parts.join(`${filler};${filler}`) + filler).map(({ sql }) => sql),
        ).toEqual(parts);
      }),
      { seed, numRuns: 500 },
    );
  });

  test("strings, names and comments end where the engine ends them", async (context) => {
    const { rows } = await openStore(context, engine);
    await fc.assert(
      fc.asyncProperty(text, quoting, text, gap, async (value, quote, alias, filler) => {
        const words = ["SELECT", quote(value), "AS", name(`n${alias}n`), ",", "?", ";"];
        expect(await rows(filler + words.join(filler) + filler, [value])).toEqual([[value, value]]);
      }),
      { seed, numRuns: 200 },
    );
  });

  test("gets through a long run of any one construct", () => {
    for (const unit of [
      "'",
      "''x",
      "\\'",
      "/*",
      "/*+ ",
      "--",
      "$a$ $b",
      "e'' \n",
      "(",
      "END;",
      "CREATE TRIGGER;",
    ]) {
      expect(
        rules.split(`SELECT ${unit.repeat(300_000 / unit.length)}`)[0].tokens[0].word,
        unit,
      ).toBe("SELECT");
    }
  });
});
