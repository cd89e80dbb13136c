// Matches the names in a statement with those in the schema.
import { nearest, nearMiss, type ToolError } from "@org/mcp-shared";
import type { Engine, TableSummary } from "../sources/engine.ts";
import { UnknownName } from "../sql/refusals.ts";
import { lastPart, type Token, unquote } from "../sql/tokens.ts";

const folded = ({ text }: Token): string => unquote(text).toLowerCase();

/** The same failure, with the nearest table, or the nearest column of the statement's tables. */
export async function suggestName(
  engine: Engine,
  error: UnknownName,
  tokens: readonly Token[],
  signal: AbortSignal,
): Promise<ToolError> {
  const tables = await engine.listTables(signal);
  const { message, kind, written } = error;
  const withHint = (hint: string): ToolError => new UnknownName(message, kind, written, { hint });
  if (kind === "table") {
    const fault = engine.whyMissing(written);
    if (fault) return fault;
    const meant = nearest(
      written,
      tables.map(({ name }) => lastPart(name)),
    );
    const table = tables.find(({ name }) => lastPart(name) === meant);
    if (!table) return error;
    const spelling = /^[a-z_][a-z\d_]*$/.test(table.name) ? `"${table.name}"` : table.sqlName;
    return withHint(`The nearest table is ${spelling}. Call list_tables to see them all.`);
  }

  const mentioned = new Set(tokens.map(folded));
  const candidates = await engine.describeTables(
    tables.filter(({ name }) => mentioned.has(lastPart(name).toLowerCase())),
    signal,
  );
  const meant = nearest(
    written,
    candidates.flatMap(({ columns }) => columns.map(({ name }) => name)),
  );
  const isQuotedText =
    engine.quoteName(written).startsWith('"') &&
    tokens.some(
      ({ text }, index) =>
        text === `"${written}"` && /^(=|I?LIKE)$/.test(tokens[index - 1]?.word ?? ""),
    );
  if (isQuotedText && !(meant && nearMiss(written, [meant]))) {
    return withHint(`Double quotes name a column. For text, write '${written}'.`);
  }
  const owners = candidates.filter(({ columns }) => columns.some(({ name }) => name === meant));
  if (meant === undefined) return error;
  return withHint(
    `The nearest column is ${engine.quoteName(meant)}, in ${owners.map(({ name }) => name).join(" and ")}. Call describe_table to see them all.`,
  );
}

/** Replaces each alias, as in `orders AS o`, with the name of its table. */
export function resolveAliases(
  names: readonly string[],
  tokens: readonly Token[],
  tables: readonly TableSummary[],
): string[] {
  const known = new Set(tables.map(({ name }) => name.toLowerCase()));
  const words = tokens.filter(({ word }) => word !== "AS");
  const tableOf = new Map<string, string>();
  for (const [index, token] of words.entries()) {
    const next = words[index + 1];
    if (next && known.has(folded(token))) tableOf.set(folded(next), unquote(token.text));
  }
  const resolve = (name: string): string =>
    known.has(name.toLowerCase()) ? name : (tableOf.get(name.toLowerCase()) ?? name);
  return [...new Set(names.map(resolve))];
}
