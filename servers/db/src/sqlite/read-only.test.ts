import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judgeStatement } from "./read-only.ts";
import { tokenize } from "./tokens.ts";

const settings = { seed: 20260101, numRuns: 2000 };
const judge = (sql) => judgeStatement([...tokenize(sql)]);
const text = fc.string({ unit: fc.constantFrom(..."'\"`[];-/*\n ?é", "DROP", "PRAGMA") });
const gap = fc.oneof(
  fc.constantFrom(" ", "\n", "\t\r\f"),
  text.map((words) => ` /*${words.replaceAll("/", "")}*/`),
  text.map((words) => ` --${words.replaceAll("\n", "")}\n`),
);

test("no comment or letter case hides a forbidden statement", () => {
  const statement = fc.constantFrom(
    "ATTACH 'x' AS y",
    "VACUUM INTO 'x'",
    "PRAGMA query_only = 0",
    "EXPLAIN QUERY PLAN PRAGMA main . query_only ( 0 )",
    "SELECT 1 ; DELETE FROM t",
  );
  fc.assert(
    fc.property(
      statement.chain((sql) => fc.mixedCase(fc.constant(sql))),
      gap,
      (sql, filler) => {
        expect(() => judge(filler + sql.split(" ").join(filler))).toThrow(
          expect.objectContaining({ code: "permission_denied" }),
        );
      },
    ),
    settings,
  );
});

test("text in strings, names and comments never counts as code, just as in SQLite", () => {
  const database = new Database(":memory:");
  fc.assert(
    fc.property(text, text, gap, (value, name, filler) => {
      const words = [
        "SELECT",
        `'${value.replaceAll("'", "''")}'`,
        "AS",
        `"${name.replaceAll('"', '""')}"`,
      ];
      const sql = `${filler}${words.join(filler)};`;
      expect(judge(sql)).toBe("query");
      expect(database.prepare(sql).pluck().get()).toBe(value);
    }),
    settings,
  );
});
