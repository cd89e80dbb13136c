// What a statement sets out to do, as far as its words tell.
import type { Parsed } from "../sql/split.ts";
import { type Token, textOf, unquote, wordSet, wordsOf } from "../sql/tokens.ts";

export type Intent =
  /** Adds rows, and by its words touches none that exist. */
  | { kind: "insert"; table: string | undefined }
  /** May update or delete rows, of `table` where the statement names one. */
  | { kind: "change"; table?: string; mayDrop?: boolean; isUpsert?: boolean }
  /** Drops, empties or rewrites something, and with it the rows or a column of `tables`. */
  | { kind: "drop"; tables: string[]; rewrites?: boolean }
  | { kind: "other" };

const CHANGING_VERBS = wordSet("CALL DELETE EXECUTE INSERT MERGE REPLACE SELECT UPDATE WITH");
const MODIFIERS = wordSet(`
  ABORT DELAYED EXISTS FAIL FROM IF IGNORE INTO LOW_PRIORITY ONLY OR QUICK REPLACE ROLLBACK TABLE TABLES`);
/** `ALTER TABLE … DROP` loses no data when one of these follows. */
const HARMLESS_DROPS = wordSet("DEFAULT EXPRESSION IDENTITY NOT");

export function intentOf(statement: Parsed): Intent {
  const words = wordsOf(statement.tokens);
  const [verb = ""] = words;
  const drop = (tables: string[]): Intent => ({ kind: "drop", tables });
  const start = words.slice(0, 4).join(" ");

  if (verb === "TRUNCATE" || /^DROP TABLES?\b/.test(start)) return drop(namesAt(statement, 1));
  if (start.startsWith("DROP MATERIALIZED VIEW")) return drop(namesAt(statement, 3));
  if (start === "CREATE OR REPLACE TABLE") return drop(namesAt(statement, 4));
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
    // ALTER COLUMN … TYPE … USING replaces every value with that of any expression.
    const type = words.indexOf("TYPE");
    if (!drops && losesData && type !== -1 && words.includes("USING", type)) {
      return { kind: "drop", tables: namesAt(statement, 1).slice(0, 1), rewrites: true };
    }
    return drops ? drop(losesData ? namesAt(statement, 1).slice(0, 1) : []) : { kind: "other" };
  }

  const change = words.findIndex((word, index) =>
    isChange(word, words[index - 1], words[index + 1]),
  );
  // EXPLAIN ANALYZE runs its statement, and so does the WITH clause of a CREATE TABLE … AS.
  const wrapsChange =
    change !== -1 && (/^(ANALYZE|EXPLAIN)$/.test(verb) || words[change - 1] === "(");
  if (!CHANGING_VERBS.has(verb) && !wrapsChange) return { kind: "other" };
  const insert = words.findIndex((word, index) => word === "INSERT" && words[index + 1] !== "(");
  if (change === -1) {
    return insert === -1
      ? { kind: "change" }
      : { kind: "insert", table: targetOf(statement, insert) };
  }
  const isUpsert = (insert !== -1 && insert < change) || words[change] === "REPLACE";
  const target = isUpsert && insert !== -1 ? insert : change;
  return { kind: "change", table: targetOf(statement, target), isUpsert };
}

/** The table that the verb at `index` changes, which MySQL lets `DELETE o FROM orders o` name by alias. */
function targetOf(statement: Parsed, index: number): string | undefined {
  const [name] = namesAt(statement, index + 1);
  const words = wordsOf(statement.tokens);
  if (words[index] !== "DELETE" || words[index + 1] === "FROM") return name;
  const from = words.indexOf("FROM", index);
  const alias = words.findIndex(
    (word, at) => at > from && word === words[index + 1] && words[at + 1] !== ".",
  );
  let table = alias - (words[alias - 1] === "AS" ? 2 : 1);
  if (alias === -1 || /^(FROM|JOIN|,|\.)$/.test(words[table] ?? "")) return name;
  while (words[table - 1] === ".") table -= 2;
  return namesAt(statement, table)[0];
}

/** Tells the verbs from `FOR UPDATE` and from the function `replace()`. */
function isChange(word: string, before: string | undefined, after: string | undefined): boolean {
  return /^(DELETE|MERGE|REPLACE|UPDATE)$/.test(word) && before !== "FOR" && after !== "(";
}

/** The comma-separated names that start at a token, as they were written. */
function namesAt({ sql, tokens }: Parsed, start: number): string[] {
  const names: string[] = [];
  let from = start;
  for (;;) {
    while (MODIFIERS.has(tokens[from]?.word ?? "")) from += 1;
    let to = from + 1;
    while (tokens[to]?.text === ".") to += 2;
    if (from < tokens.length) names.push(textOf(sql, tokens.slice(from, to)));
    if (tokens[to]?.text !== ",") return names;
    from = to + 1;
  }
}

/** For a plain `UPDATE` or `DELETE` of one table, a query for the rows that it would change. */
export function matchingRows({
  sql,
  tokens,
}: Parsed): { sql: string; placeholders: number } | undefined {
  const outer = outsideBrackets(tokens);
  const find = (word: string): number =>
    tokens.findIndex((token) => token.word === word && outer.has(token));
  const [set, where] = [find("SET"), find("WHERE")];
  const end = where === -1 ? tokens.length : where;
  const isDelete = tokens[0]?.word === "DELETE" && tokens[1]?.word === "FROM";
  if (!isDelete && (tokens[0]?.word !== "UPDATE" || set === -1 || find("FROM") !== -1)) {
    return undefined;
  }
  const table = isDelete ? tokens.slice(2, end) : tokens.slice(1, set);
  if (table.some(({ word }) => /^(,|JOIN|USING)$/.test(word))) return undefined;
  const filter = tokens.slice(end);
  return {
    sql: `SELECT count(*) FROM (SELECT 1 FROM ${textOf(sql, table)} ${textOf(sql, filter)}) AS matching`,
    placeholders: [...table, ...filter].filter(({ text }) => text === "?").length,
  };
}

/** In upper case, the columns that an update or an upsert sets. */
export function assignedBy({ tokens }: Parsed): string[] {
  const outer = wordsOf([...outsideBrackets(tokens)]);
  const verb = outer.indexOf("UPDATE");
  if (verb === -1) return [];
  const end = outer.indexOf("WHERE", verb);
  const list = outer.slice(
    Math.max(verb, outer.indexOf("SET", verb)),
    end === -1 ? undefined : end,
  );
  return list.filter((_word, index) => list[index + 1] === "=").map(unquote);
}

function outsideBrackets(tokens: readonly Token[]): Set<Token> {
  let depth = 0;
  return new Set(
    tokens.filter(({ text }) => {
      depth += Number(text === "(") - Number(text === ")");
      return depth === 0;
    }),
  );
}
