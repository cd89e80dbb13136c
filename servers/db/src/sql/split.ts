import { sourceText, type Token, wordSet } from "./tokens.ts";

/** One statement, without its semicolon. The tokens' positions are counted from its start. */
export interface ParsedStatement {
  sql: string;
  tokens: Token[];
}

/**
 * How a dialect writes the bodies of triggers and routines. A semicolon in a body ends no
 * statement.
 */
export interface BodySyntax {
  /** Whether a statement opens a body. `words` are its words up to the first semicolon. */
  opens(words: string[]): boolean;
  /** Whether a body may hold nested blocks. If so, `END` never counts as a separate statement. */
  nested: boolean;
}

const BLOCK_ENDS = wordSet("END UNTIL");

/** Splits at each semicolon, then joins again the parts between a body's start and its `END`. */
export function splitStatements(
  sql: string,
  tokens: readonly Token[],
  bodySyntax: BodySyntax,
): ParsedStatement[] {
  const ranges: Array<{ from: number; to: number }> = [];
  let openBody: number | undefined;
  for (const { from, to } of splitAtSemicolons(tokens)) {
    const words = tokens.slice(from, to).map(({ word }) => word);
    const body = openBody === undefined ? undefined : ranges[openBody];
    if (body && BLOCK_ENDS.has(words[0] ?? "")) {
      body.to = to;
      ranges.length = (openBody ?? 0) + 1;
      if (!bodySyntax.nested) openBody = undefined;
      continue;
    }
    if (bodySyntax.opens(words)) openBody = ranges.length;
    ranges.push({ from, to });
  }
  return ranges.map(({ from, to }) => toParsedStatement(sql, tokens.slice(from, to)));
}

export function toParsedStatement(sql: string, tokens: readonly Token[]): ParsedStatement {
  const origin = tokens[0]?.start ?? 0;
  return {
    sql: sourceText(sql, tokens),
    tokens: tokens.map(({ text, word, start }) => ({ text, word, start: start - origin })),
  };
}

/**
 * Yields the ranges of tokens between semicolons. A semicolon inside parentheses, as in the actions
 * of `CREATE RULE`, does not count.
 */
function* splitAtSemicolons(tokens: readonly Token[]): Generator<{ from: number; to: number }> {
  let from = 0;
  let depth = 0;
  for (const [index, { text }] of tokens.entries()) {
    if (text === "(") depth += 1;
    if (text === ")") depth -= 1;
    if (text !== ";" || depth > 0) continue;
    if (index > from) yield { from, to: index };
    from = index + 1;
  }
  if (tokens.length > from) yield { from, to: tokens.length };
}
