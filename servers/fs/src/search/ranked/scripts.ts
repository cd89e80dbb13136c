/** Matches a word with a number as its subscript or superscript, as documents give it. */
const WORD_WITH_SCRIPT = /(?<![\p{L}\d])\p{L}+(?:[_^](?:\{\d+\}\p{L}*|\d+))+/gu;

/** Adds the plain spelling of words such as `CO_2` and `H_{2}O`, which is what a user types. */
export function withPlainScripts(text: string): string {
  const words = /[_^]/.test(text) ? text.match(WORD_WITH_SCRIPT) : null;
  return words ? `${text} ${words.join(" ").replace(/[_^{}]/g, "")}` : text;
}
