import { Decoded, withoutSplitCharacter } from "./decoded.ts";
import type { Format } from "./format.ts";
import { LineFinder } from "./lines.ts";
import type { Source } from "./source.ts";

const MAX_BYTES_PER_CHARACTER = 4;

/** At most one of `offset`, `startLine` and `lastLines` says where to begin. 0 counts as absent. */
export interface Selection {
  /** A legacy encoding, in place of the one that would be guessed. */
  encoding?: string | undefined;
  /** In bytes. */
  offset?: number | undefined;
  startLine?: number | undefined;
  lastLines?: number | undefined;
  /** With it, the text comes without its last line break. */
  lineCount?: number | undefined;
  /** More than this much is read only to show that there is more. */
  maxCharacters: number;
}

export interface Excerpt {
  text: string;
  /** Whether the selection goes on after `text`. */
  more: boolean;
  lineEnd: string;
  /** The legacy encoding that the text was read in. */
  encoding: string | undefined;
  /** Makes a function from ascending indexes of `text` to offsets in the file. */
  offsets(): (index: number) => number;
}

/** Part of a text. The memory that it takes depends on `maxCharacters` alone. */
export async function excerptOf(
  file: Source,
  format: Format,
  selection: Selection,
  signal: AbortSignal,
): Promise<Excerpt> {
  const start = await startOf(file, format, selection, signal);
  const length = (selection.maxCharacters + 2) * MAX_BYTES_PER_CHARACTER;
  const bytes = await file.read(start, length + 1);
  const fileGoesOn = bytes.length > length;
  const decoded = new Decoded(fileGoesOn ? withoutSplitCharacter(bytes, format) : bytes, format);

  const { lineCount } = selection;
  const end = lineCount ? endOfLines(decoded.text, lineCount, format.lineEnd) : undefined;
  const more = fileGoesOn && end === undefined;
  const text = decoded.text.slice(0, end);
  return {
    text: lineCount && !more ? text.replace(format.lineEnd === "\n" ? /\r?\n$/ : /\r$/, "") : text,
    more,
    lineEnd: format.lineEnd,
    encoding: decoded.assumed,
    offsets(): (index: number) => number {
      const cursor = decoded.cursor();
      return (index) => start + cursor(index).offset;
    },
  };
}

async function startOf(
  file: Source,
  format: Format,
  { offset = 0, startLine, lastLines }: Selection,
  signal: AbortSignal,
): Promise<number> {
  if (lastLines) return new LineFinder(file, format, signal).startOfLast(lastLines);
  if (startLine) return new LineFinder(file, format, signal).startOf(startLine);
  return Math.max(offset - (offset % format.codec.width), format.start);
}

/** The index after `count` whole lines, if `text` has that many. */
function endOfLines(text: string, count: number, lineEnd: string): number | undefined {
  let end = 0;
  for (let line = 0; line < count; line++) {
    end = text.indexOf(lineEnd, end) + 1;
    if (end === 0) return undefined;
  }
  return end;
}
