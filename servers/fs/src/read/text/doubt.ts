import { isEnoughToGuess, looksWestern } from "@org/mcp-shared/text";

/**
 * A warning to follow `text`, if there is reason to doubt the encoding that it was assumed to be
 * in.
 */
export function doubtAbout(text: string, assumedEncoding: string | undefined): string {
  if (!assumedEncoding) return "";
  const isLikely = assumedEncoding === "windows-1252" ? looksWestern(text) : isEnoughToGuess(text);
  if (isLikely) return "";
  return `\n\n[Not Unicode; read as ${assumedEncoding}. If that is garbled, give read_text_file an "encoding".]`;
}
