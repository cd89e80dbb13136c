// Classifies what a statement does to rows, judging by its keywords alone.
import type { ParsedStatement } from "./split.ts";
import { sourceText, type Token, toWords, unquote, wordSet } from "./tokens.ts";

export type Intent =
  /** The statement adds rows, and no keyword says that it changes existing rows. */
  | { kind: "insert"; table: string | undefined }
  /** The statement may update or delete rows. `table` is set if it names a target. */
  | { kind: "change"; table?: string; mayDrop?: boolean; isUpsert?: boolean }
  /** The statement drops, truncates or rewrites something. `tables` lose rows or a column. */
  | { kind: "drop"; tables: string[]; rewrites?: boolean }
  | { kind: "other" };

const CHANGING_VERBS = wordSet("CALL DELETE EXECUTE INSERT MERGE REPLACE SELECT UPDATE WITH");
const MODIFIERS = wordSet(`
  ABORT DELAYED EXISTS FAIL FROM IF IGNORE INTO LOW_PRIORITY ONLY OR QUICK REPLACE ROLLBACK TABLE TABLES`);
/** `ALTER TABLE … DROP` loses no data when one of these words follows. */
const HARMLESS_DROPS = wordSet("DEFAULT EXPRESSION IDENTITY NOT");

export function classifyIntent(statement: ParsedStatement): Intent {
  const words = toWords(statement.tokens);
  const [verb = ""] = words;
  const drop = (tables: string[]): Intent => ({ kind: "drop", tables });
  const start = words.slice(0, 4).join(" ");

  if (verb === "TRUNCATE" || /^DROP TABLES?\b/.test(start)) return drop(readNames(statement, 1));
  if (start.startsWith("DROP MATERIALIZED VIEW")) return drop(readNames(statement, 3));
  if (start === "CREATE OR REPLACE TABLE") return drop(readNames(statement, 4));
  if (verb === "DROP" || /^CREATE OR REPLACE (DATABASE|SCHEMA)/.test(start)) return drop([]);
  // The body of a DO block is a string, and may build its statements as it runs.
  if (verb === "DO") {
    return { kind: "change", mayDrop: /\b(DELETE|DROP|EXECUTE|TRUNCATE)\b/i.test(statement.sql) };
  }
  if (verb === "ALTER") {
    const drops = words.some(
      (word, index) =>
        /^(DROP|TRUNCATE)$/.test(word) && !HARMLESS_DROPS.has(words[index + 1] ?? ""),
    );
    const losesData =
      words[1] === "TABLE" && !words.some((word) => /^(CONSTRAINT|INDEX|KEY)$/.test(word));
    // ALTER COLUMN … TYPE … USING replaces every value with the result of an arbitrary expression.
    const type = words.indexOf("TYPE");
    if (!drops && losesData && type !== -1 && words.includes("USING", type)) {
      return { kind: "drop", tables: readNames(statement, 1).slice(0, 1), rewrites: true };
    }
    return drops ? drop(losesData ? readNames(statement, 1).slice(0, 1) : []) : { kind: "other" };
  }

  const change = words.findIndex((word, index) =>
    isChangeVerb(word, words[index - 1], words[index + 1]),
  );
  // EXPLAIN ANALYZE runs its statement, and so does the WITH clause of a CREATE TABLE … AS.
  const wrapsChange =
    change !== -1 && (/^(ANALYZE|EXPLAIN)$/.test(verb) || words[change - 1] === "(");
  if (!CHANGING_VERBS.has(verb) && !wrapsChange) return { kind: "other" };
  const insert = words.findIndex((word, index) => word === "INSERT" && words[index + 1] !== "(");
  if (change === -1) {
    return insert === -1
      ? { kind: "change" }
      : { kind: "insert", table: findTargetTable(statement, insert) };
  }
  const isUpsert = (insert !== -1 && insert < change) || words[change] === "REPLACE";
  const target = isUpsert && insert !== -1 ? insert : change;
  return { kind: "change", table: findTargetTable(statement, target), isUpsert };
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

/** For a plain `UPDATE` or `DELETE` of one table, builds a query that counts the affected rows. */
export function buildCountQuery({
  sql,
  tokens,
}: ParsedStatement): { sql: string; placeholders: number } | undefined {
  const topLevel = topLevelTokens(tokens);
  const find = (word: string): number =>
    tokens.findIndex((token) => token.word === word && topLevel.has(token));
  const set = find("SET");
  const where = find("WHERE");
  const end = where === -1 ? tokens.length : where;
  const isDelete = tokens[0]?.word === "DELETE" && tokens[1]?.word === "FROM";
  if (!isDelete && (tokens[0]?.word !== "UPDATE" || set === -1 || find("FROM") !== -1)) {
    return undefined;
  }
  const table = isDelete ? tokens.slice(2, end) : tokens.slice(1, set);
  if (table.some(({ word }) => /^(,|JOIN|USING)$/.test(word))) return undefined;
  const filter = tokens.slice(end);
  return {
    sql: `SELECT count(*) FROM (SELECT 1 FROM ${sourceText(sql, table)} ${sourceText(sql, filter)}) AS matching`,
    placeholders: [...table, ...filter].filter(({ text }) => text === "?").length,
  };
}

/** Returns the columns that an update or an upsert sets, in upper case. */
export function assignedColumns({ tokens }: ParsedStatement): string[] {
  const topLevel = toWords([...topLevelTokens(tokens)]);
  const verb = topLevel.indexOf("UPDATE");
  if (verb === -1) return [];
  const end = topLevel.indexOf("WHERE", verb);
  const list = topLevel.slice(
    Math.max(verb, topLevel.indexOf("SET", verb)),
    end === -1 ? undefined : end,
  );
  return list.filter((_word, index) => list[index + 1] === "=").map(unquote);
}

function topLevelTokens(tokens: readonly Token[]): Set<Token> {
  let depth = 0;
  return new Set(
    tokens.filter(({ text }) => {
      if (text === "(") depth += 1;
      if (text === ")") depth -= 1;
      return depth === 0;
    }),
  );
}
