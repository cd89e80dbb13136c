// Reads from its words what a statement, trigger or routine can do to the tables that it names.
import { type Token, toWords, unquote } from "../../sql/tokens.ts";

export const ALL_EVENTS: readonly string[] = ["INSERT", "UPDATE", "DELETE"];

export interface Action {
  /** The events of the triggers that the code can fire. */
  events: readonly string[];
  /** The columns that the code can set, in upper case. */
  columns: readonly string[];
}

export function readAction(tokens: readonly Token[]): Action {
  const words = toWords(tokens);
  const has = (verb: string): boolean =>
    words.some(
      (word, index) =>
        word === verb &&
        !/^(AFTER|BEFORE|FOR|ON)$/.test(words[index - 1] ?? "") &&
        // INSERT() and REPLACE() are string functions.
        (verb === "UPDATE" || words[index + 1] !== "("),
    );
  const events = ALL_EVENTS.filter((event) => has(event) || (event !== "UPDATE" && has("REPLACE")));
  return { events, columns: has("UPDATE") ? assignedColumns(words.map(unquote)) : [] };
}

export function changesRows({ events }: Action): boolean {
  return events.some((event) => event !== "INSERT");
}

/** Returns the names before `=` in the lists that follow `SET` and `ON DUPLICATE KEY UPDATE`. */
export function assignedColumns(words: readonly string[]): string[] {
  const columns = new Set<string>();
  let depth = 0;
  let isInList = false;
  for (const [index, word] of words.entries()) {
    if (word === "(") depth += 1;
    if (word === ")") depth -= 1;
    if (depth > 0) continue;
    if (word === "SET" || (word === "UPDATE" && words[index - 1] === "KEY")) isInList = true;
    if (word === "WHERE" || word === ";") isInList = false;
    const start = index - (words[index - 1] === "." ? 3 : 1);
    const isTarget = /^(SET|UPDATE|,|\.)$/.test(words[start] ?? "");
    if (isInList && isTarget && /^[:=]$/.test(words[index + 1] ?? "")) columns.add(word);
  }
  return [...columns];
}
