/** A piece of SQL that is neither blank nor a comment. */
export interface Token {
  text: string;
  /** The text in upper case. A string or a quoted name keeps its quotes, so it equals no keyword. */
  word: string;
  start: number;
}

export type Tokenizer = (sql: string) => Token[];

export interface Lexicon {
  /** Patterns for white space and comments. */
  blanks: string[];
  /** Patterns for the tokens of more than one character. The first that matches wins. */
  tokens: string[];
  nestedComments?: boolean;
}

export const BLOCK_COMMENT: string = String.raw`/\*[^]*?(?:\*/|$)`;

/** The pattern of text between `quote`s, in which a doubled one stands for itself. */
export function quoted(quote: string): string {
  return `${quote}[^${quote}]*(?:${quote}${quote}[^${quote}]*)*${quote}?`;
}

/** Like {@link quoted}, where a backslash also escapes the next character. */
export function quotedWithEscapes(quote: string): string {
  const plain = String.raw`[^${quote}\\]*`;
  return String.raw`${quote}${plain}(?:(?:\\[^]|${quote}${quote})${plain})*${quote}?`;
}

/** Reads SQL as far as is needed to tell code from strings, quoted names and comments. */
export function tokenizer({ blanks, tokens, nestedComments = false }: Lexicon): Tokenizer {
  const pattern = new RegExp([`(${blanks.join("|")})`, ...tokens, "[^]"].join("|"), "y");
  return (sql) => {
    const found: Token[] = [];
    for (let start = 0; start < sql.length; ) {
      if (nestedComments && sql.startsWith("/*", start)) {
        start = endOfNestedComment(sql, start);
        continue;
      }
      pattern.lastIndex = start;
      const [text = sql.slice(start), blank] = pattern.exec(sql) ?? [];
      if (blank === undefined) found.push({ text, word: text.toUpperCase(), start });
      start += text.length;
    }
    return found;
  };
}

function endOfNestedComment(sql: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}

export function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.map(({ word }) => word);
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A name without its quotes. */
export function unquote(text: string): string {
  const quote = text[0] ?? "";
  if (quote === "[") return text.slice(1, -1);
  return /["`]/.test(quote) ? text.slice(1, -1).replaceAll(quote + quote, quote) : text;
}

/** `orders`, of `shop.orders`. */
export function lastPart(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function doubleQuote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** The stretch of `sql` from the first of `tokens` to the last. */
export function textOf(sql: string, tokens: readonly Token[]): string {
  const last = tokens.at(-1);
  return last ? sql.slice(tokens[0]?.start, last.start + last.text.length) : "";
}

/** `sql` with each of `tokens` replaced. */
export function replaceTokens(
  sql: string,
  tokens: readonly Token[],
  replacement: (index: number) => string,
): string {
  let [result, position] = ["", 0];
  for (const [index, { text, start }] of tokens.entries()) {
    result += sql.slice(position, start) + replacement(index);
    position = start + text.length;
  }
  return result + sql.slice(position);
}
