/** What Cyrillic, Turkish or Polish turns into when it is read as windows-1252. */
const UNLIKELY_IN_WESTERN_TEXT = /[À-ÿ]{3}|[ÐðÝýÞþ]|\p{L}[¹³¼¾£¥¿]\p{L}/u;
/** A guess among the other encodings is statistical, and needs about this many characters. */
const ENOUGH_EVIDENCE = 16;

/** `text`, with a warning if there is reason to doubt the encoding that it was assumed to be in. */
export function withDoubt(text: string, assumedEncoding: string | undefined): string {
  if (!assumedEncoding) return text;
  const isDoubtful =
    assumedEncoding === "windows-1252"
      ? UNLIKELY_IN_WESTERN_TEXT.test(text)
      : text.replace(/\p{ASCII}+/gu, "").length < ENOUGH_EVIDENCE;
  if (!isDoubtful) return text;
  return `${text}\n\n[Not Unicode; read as ${assumedEncoding}. If that is garbled, set "encoding".]`;
}
