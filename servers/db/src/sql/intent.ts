// Classifies what a statement says that it does to rows. This decides what is counted and how the
// statement is described. It never decides that a statement is harmless.

import { outline } from "./forms.ts";
import type { ParsedStatement } from "./split.ts";
import { sourceText, toWords, wordSet } from "./tokens.ts";

export type Intent =
  /** The statement adds rows, and no keyword says that it changes existing rows. */
  | { kind: "insert"; table: string | undefined }
  /** The statement may update or delete rows. `table` is set if it names a target. */
  | { kind: "change"; table?: string; isUpsert?: boolean }
  /** The statement drops, truncates or rewrites something. `tables` lose rows or a column. */
  | { kind: "drop"; tables: string[]; rewrites?: boolean }
  | { kind: "other" };

const CHANGING_VERBS = wordSet("DELETE INSERT MERGE REPLACE UPDATE WITH");
const MODIFIERS = wordSet(`
  ABORT DELAYED EXISTS FAIL FROM IF IGNORE INTO LOW_PRIORITY ONLY OR QUICK REPLACE ROLLBACK TABLE TABLES`);
const DROPS_RULE = / DROP (CHECK|CONSTRAINT|FOREIGN|INDEX|KEY|PRIMARY) /;
const DROPS_DATA =
  / (DROP|TRUNCATE) (?!(CHECK|CONSTRAINT|DEFAULT|EXPRESSION|FOREIGN|IDENTITY|INDEX|KEY|NOT|PRIMARY)( |$))/;

export function classifyIntent(statement: ParsedStatement): Intent {
  const words = toWords(statement.tokens);
  const [verb = ""] = words;
  const drop = (tables: string[]): Intent => ({ kind: "drop", tables });
  const start = words.slice(0, 4).join(" ");

  if (verb === "TRUNCATE" || /^DROP TABLES?\b/.test(start)) return drop(readNames(statement, 1));
  if (start.startsWith("DROP MATERIALIZED VIEW")) return drop(readNames(statement, 3));
  if (start === "CREATE OR REPLACE TABLE") return drop(readNames(statement, 4));
  if (verb === "DROP" || /^CREATE OR REPLACE (DATABASE|SCHEMA)/.test(start)) return drop([]);
  if (verb === "ALTER") return classifyAlter(statement);

  const change = words.findIndex((word, index) =>
    isChangeVerb(word, words[index - 1], words[index + 1]),
  );
  // EXPLAIN ANALYZE runs its statement, and so does the WITH clause of a CREATE TABLE … AS.
  const wrapsChange =
    change !== -1 && (/^(ANALYZE|EXPLAIN)$/.test(verb) || words[change - 1] === "(");
  if (!CHANGING_VERBS.has(verb) && !wrapsChange) return { kind: "other" };
  const insert = words.findIndex((word, index) => word === "INSERT" && words[index + 1] !== "(");
  if (change === -1) {
    if (insert !== -1) return { kind: "insert", table: findTargetTable(statement, insert) };
    return { kind: verb === "WITH" ? "other" : "change" };
  }
  const isUpsert = (insert !== -1 && insert < change) || words[change] === "REPLACE";
  const target = isUpsert && insert !== -1 ? insert : change;
  return { kind: "change", table: findTargetTable(statement, target), isUpsert };
}

function classifyAlter(statement: ParsedStatement): Intent {
  const text = outline(statement.tokens);
  const tables = text.startsWith("ALTER TABLE ") ? readNames(statement, 1).slice(0, 1) : [];
  if (DROPS_DATA.test(text)) return { kind: "drop", tables };
  // ALTER COLUMN … TYPE … USING replaces every value with the result of an arbitrary expression.
  if (/ TYPE [^,]* USING /.test(text)) return { kind: "drop", tables, rewrites: true };
  return DROPS_RULE.test(text) ? { kind: "drop", tables: [] } : { kind: "other" };
}

/**
 * Returns the table that the verb at `index` changes. Resolves the alias in
 * `DELETE o FROM orders o`.
 */
function findTargetTable(statement: ParsedStatement, index: number): string | undefined {
  const [name] = readNames(statement, index + 1);
  const words = toWords(statement.tokens);
  if (words[index] !== "DELETE" || words[index + 1] === "FROM") return name;
  const from = words.indexOf("FROM", index);
  const alias = words.findIndex(
    (word, at) => at > from && word === words[index + 1] && words[at + 1] !== ".",
  );
  let table = alias - (words[alias - 1] === "AS" ? 2 : 1);
  if (alias === -1 || /^(FROM|JOIN|,|\.)$/.test(words[table] ?? "")) return name;
  while (words[table - 1] === ".") table -= 2;
  return readNames(statement, table)[0];
}

/**
 * Whether `word` is a verb that changes rows, and not part of `FOR UPDATE` or a call of
 * `replace()`.
 */
function isChangeVerb(
  word: string,
  before: string | undefined,
  after: string | undefined,
): boolean {
  return /^(DELETE|MERGE|REPLACE|UPDATE)$/.test(word) && before !== "FOR" && after !== "(";
}

/** Returns the comma-separated names from the token at `start` on, as they were written. */
function readNames({ sql, tokens }: ParsedStatement, start: number): string[] {
  const names: string[] = [];
  let from = start;
  for (;;) {
    while (MODIFIERS.has(tokens[from]?.word ?? "")) from += 1;
    let to = from + 1;
    while (tokens[to]?.text === ".") to += 2;
    if (from < tokens.length) names.push(sourceText(sql, tokens.slice(from, to)));
    if (tokens[to]?.text !== ",") return names;
    from = to + 1;
  }
}
