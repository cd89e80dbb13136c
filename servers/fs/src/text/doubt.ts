import { isEnoughToGuess, looksWestern } from "@org/mcp-shared/text";

/** `text`, with a warning if there is reason to doubt the encoding that it was assumed to be in. */
export function withDoubt(text: string, assumedEncoding: string | undefined): string {
  if (!assumedEncoding) return text;
  const isDoubtful =
    assumedEncoding === "windows-1252" ? !looksWestern(text) : !isEnoughToGuess(text);
  if (!isDoubtful) return text;
  return `${text}\n\n[Not Unicode; read as ${assumedEncoding}. If that is garbled, set "encoding".]`;
}
