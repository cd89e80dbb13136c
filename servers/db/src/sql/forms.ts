// Helps a dialect to list the forms of statement that it knows.
import { type Token, toWords } from "./tokens.ts";

/** The pattern for a name, with or without a qualifier, in the text that `outline` returns. */
export const NAME: string = String.raw`\S+(?: \. \S+)*`;

/** Builds a pattern that matches an outline which starts with one of `forms`. */
export function startsWithAny(...forms: string[]): RegExp {
  return new RegExp(`^(?:${forms.join("|")})(?: |$)`);
}

/** Returns the tokens that are outside all parentheses. A `)` stands for each pair. */
export function topLevelTokens(tokens: readonly Token[]): Token[] {
  let depth = 0;
  return tokens.filter(({ text }) => {
    if (text === "(") depth += 1;
    if (text === ")") depth -= 1;
    return depth === 0;
  });
}

/**
 * Returns the top-level words of a statement, separated by spaces. Each string or quoted name
 * becomes `_`, so that its content cannot pass for a keyword.
 */
export function outline(tokens: readonly Token[]): string {
  return toWords(topLevelTokens(tokens))
    .map((word) => (/[\s'"`[]|^\$/.test(word) ? "_" : word))
    .join(" ");
}

/** Whether `text` starts with `head`, and each comma-separated part after it matches `item`. */
export function isListOf(text: string, head: RegExp, item: RegExp): boolean {
  const [start] = head.exec(text) ?? [];
  if (start === undefined) return false;
  const parts = text.slice(start.length).split(" , ");
  return parts.every((part) => item.test(part));
}
