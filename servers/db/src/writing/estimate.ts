// Counts, with read-only queries, what the steps that cannot be tried out would change.
import { ToolError } from "@org/mcp-shared";
import type { Select } from "../engine/dialect.ts";
import { type Step, sumLastColumn } from "../engine/effects.ts";
import { UnknownNameError } from "../sql/errors.ts";
import { outline, startsWithAny, topLevelTokens } from "../sql/forms.ts";
import { sourceText, type Token, wordSet } from "../sql/tokens.ts";
import { countIfSmall, countTableRows, type Effect, isEveryRow, type RunCount } from "./effect.ts";

/**
 * After these statements, a name and a filter mean what they meant before. A later statement can
 * then reach only the rows that match now, and those that the script has added or already changed.
 */
const KEEPS_MEANING = startsWithAny(
  "INSERT|UPDATE|DELETE|SELECT|SAVEPOINT|RELEASE|ROLLBACK",
  "CREATE (TABLE|(UNIQUE )?INDEX)",
  "ALTER TABLE(?!.* (RENAME|REFERENCES) )",
);
/**
 * A filter may have a parenthesis after these words. Any other function might answer differently.
 */
const STABLE_CALLS = wordSet(`
  WHERE AND OR NOT IN ( = < > COALESCE CURDATE DATE LENGTH LOWER MONTH NOW TRIM UPPER YEAR`);

/** Returns the expected effects of the steps of `script` from the index `start` on. */
export async function estimate(
  script: readonly Step[],
  start: number,
  select: Select,
): Promise<Effect[]> {
  const effects: Effect[] = [];
  let isExact = true;
  let isComparable = true;
  // A table that the script creates has no rows to lose, unless it copies a link to other tables.
  const hasLike = ({ tokens }: Step): boolean =>
    tokens[0]?.word === "CREATE" && tokens.some(({ word }) => word === "LIKE");
  const ifMissing = script.some(hasLike) ? undefined : 0;
  for (const [index, step] of script.entries()) {
    const { intent, isUnsafeToCount } = step;
    if (index >= start) {
      const effect = expectNothing(step);
      if (intent.kind === "drop" && !isUnsafeToCount) {
        effect.changes = await countTableRows(intent.tables, counter(select));
        effect.rowsAtRisk = effect.changes ?? 0;
      } else if (intent.kind === "change") {
        const counted =
          isComparable && !isUnsafeToCount && (await countMatches(step, select, ifMissing));
        if (counted) Object.assign(effect, counted, !isExact && { changes: undefined });
        else effect.concerns.push("changes rows that cannot be counted beforehand");
      }
      effects.push(effect);
    }
    isExact &&= intent.kind === "other" && !step.tokens.some(({ word }) => word === "SELECT");
    isComparable &&= KEEPS_MEANING.test(outline(step.tokens));
  }
  return effects;
}

function expectNothing(step: Step): Effect {
  const changes = step.intent.kind === "other" && !step.concern ? 0 : undefined;
  return { step, ran: false, changes, indirectChanges: 0, rowsAtRisk: 0, concerns: [] };
}

/** A table that does not exist yet counts as `ifMissing`. */
function counter(select: Select, ifMissing?: number): RunCount {
  return async (sql, params = []): Promise<number | undefined> => {
    try {
      return sumLastColumn((await select({ sql, params })).rows);
    } catch (error) {
      if (error instanceof UnknownNameError && error.kind === "table") return ifMissing;
      if (error instanceof ToolError && !error.retryable) return undefined;
      throw error;
    }
  };
}

/** Counts the rows that a plain `UPDATE` or `DELETE` of one table matches. */
async function countMatches(
  step: Step,
  select: Select,
  ifMissing: number | undefined,
): Promise<Partial<Effect> | undefined> {
  const parts = findTableAndFilter(step.tokens);
  if (!parts || !isStable(parts.filter)) return undefined;
  const table = sourceText(step.sql, parts.table);
  const placeholders = parts.filter.filter(({ text }) => text === "?").length;
  const rows = await counter(select, ifMissing)(
    `SELECT count(*) FROM (SELECT 1 FROM ${table} ${sourceText(step.sql, parts.filter)}) AS matching`,
    step.params.slice(step.params.length - placeholders),
  );
  if (rows === undefined) return undefined;
  const size = await countIfSmall(table, counter(select));
  return { changes: rows, rowsAtRisk: rows, isEveryRow: isEveryRow(step, rows, size) };
}

function findTableAndFilter(tokens: Token[]): { table: Token[]; filter: Token[] } | undefined {
  const topLevel = new Set(topLevelTokens(tokens));
  const find = (word: string): number =>
    tokens.findIndex((token) => token.word === word && topLevel.has(token));
  const set = find("SET");
  const where = find("WHERE");
  const end = where === -1 ? tokens.length : where;
  const isDelete = tokens[0]?.word === "DELETE" && tokens[1]?.word === "FROM";
  const isUpdate = tokens[0]?.word === "UPDATE" && set !== -1 && find("FROM") === -1;
  if (!isDelete && !isUpdate) return undefined;
  const table = isDelete ? tokens.slice(2, end) : tokens.slice(1, set);
  if (table.some(({ word }) => /^(,|\(|(STRAIGHT_)?JOIN|USING)$/.test(word))) return undefined;
  return { table, filter: tokens.slice(end) };
}

/** Whether a filter depends on its own row alone, and not on a subquery or the session. */
function isStable(filter: readonly Token[]): boolean {
  return filter.every(
    ({ word }, index) =>
      !/^(@|SELECT|TABLE|VALUE)$/.test(word) &&
      (word !== "(" || STABLE_CALLS.has(filter[index - 1]?.word ?? "")),
  );
}
