// Released exports that nothing in this repository uses. They stay so that forks keep compiling.

/** Matches what Cyrillic, Turkish or Polish turns into when it is read as windows-1252. */
const UNLIKELY_IN_WESTERN_TEXT =
  /[À-ÿ]{3}|[ÐðÝýÞþ]|\p{L}[¹³¼¾£¥¿]\p{L}|[ƒ‚„†‡ˆ‰\x81\x8d\x8f\x90].?[ƒ‚†‡ˆ‰\x81\x8d\x8f\x90]/u;

/**
 * Whether text that was read as windows-1252 looks like a Western European language.
 *
 * @deprecated Use `detectEncoding` from `@org/mcp-shared/text/encoding`.
 */
export function looksWestern(text: string): boolean {
  return !UNLIKELY_IN_WESTERN_TEXT.test(text);
}

/**
 * Whether `text` has enough characters beyond ASCII for a statistical guess at its encoding.
 *
 * @deprecated Use `detectEncoding` from `@org/mcp-shared/text/encoding`.
 */
export function isEnoughToGuess(text: string): boolean {
  return text.replace(/\p{ASCII}+/gu, "").length >= 16;
}
