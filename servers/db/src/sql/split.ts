import { type Token, textOf, wordSet } from "./tokens.ts";

/** One statement, without its semicolon. The tokens' positions are counted from its start. */
export interface Parsed {
  sql: string;
  tokens: Token[];
}

/** How a dialect writes the bodies of triggers and routines, whose semicolons end no statement. */
export interface Bodies {
  /** Whether these first words of a statement, up to its first semicolon, open a body. */
  opens(words: string[]): boolean;
  /** Whether a body may hold blocks. If so, `END` is never a statement of its own. */
  nested: boolean;
}

const BLOCK_ENDS = wordSet("END UNTIL");

/** Cuts at each semicolon, then joins again what lies between a body's start and its `END`. */
export function splitStatements(sql: string, tokens: readonly Token[], bodies: Bodies): Parsed[] {
  const ranges: Array<{ from: number; to: number }> = [];
  let openBody: number | undefined;
  for (const { from, to } of fragments(tokens)) {
    const words = tokens.slice(from, to).map(({ word }) => word);
    const body = openBody === undefined ? undefined : ranges[openBody];
    if (body && BLOCK_ENDS.has(words[0] ?? "")) {
      body.to = to;
      ranges.length = (openBody ?? 0) + 1;
      if (!bodies.nested) openBody = undefined;
      continue;
    }
    if (bodies.opens(words)) openBody = ranges.length;
    ranges.push({ from, to });
  }
  return ranges.map(({ from, to }) => parsed(sql, tokens.slice(from, to)));
}

export function parsed(sql: string, tokens: readonly Token[]): Parsed {
  const origin = tokens[0]?.start ?? 0;
  return {
    sql: textOf(sql, tokens),
    tokens: tokens.map(({ text, word, start }) => ({ text, word, start: start - origin })),
  };
}

/** The runs of tokens between semicolons. One inside brackets, as in a rule's actions, does not count. */
function* fragments(tokens: readonly Token[]): Generator<{ from: number; to: number }> {
  let [from, depth] = [0, 0];
  for (const [index, { text }] of tokens.entries()) {
    if (text === "(") depth += 1;
    if (text === ")") depth -= 1;
    if (text !== ";" || depth > 0) continue;
    if (index > from) yield { from, to: index };
    from = index + 1;
  }
  if (tokens.length > from) yield { from, to: tokens.length };
}
