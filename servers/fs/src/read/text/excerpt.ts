import { Decoded, withoutSplitCharacter } from "./decoded.ts";
import type { Format } from "./format.ts";
import { LineFinder } from "./lines.ts";
import type { Source } from "./source.ts";

const MAX_BYTES_PER_CHARACTER = 4;

/**
 * The part of a file to read. At most one of `offset`, `startLine` and `lastLines` says where to
 * begin, and 0 counts as absent.
 */
export interface Selection {
  /** A legacy encoding, in place of the one that would be guessed. */
  encoding?: string | undefined;
  /** The position in bytes. */
  offset?: number | undefined;
  startLine?: number | undefined;
  lastLines?: number | undefined;
  /** If a line count is given, the text comes without its last line break. */
  lineCount?: number | undefined;
  /** Text beyond this length is read only to show that there is more. */
  maxCharacters: number;
}

export interface Excerpt {
  text: string;
  /** Whether the selection continues after `text`. */
  more: boolean;
  lineEnd: string;
  /** The legacy encoding that the text was read in. */
  encoding: string | undefined;
  /**
   * Returns a function that maps indexes in `text` to byte offsets in the file. The indexes must
   * ascend.
   */
  offsets(): (index: number) => number;
}

/**
 * Reads part of a text. The memory used depends only on `maxCharacters`, and not on the file's
 * size.
 */
export async function readExcerpt(
  file: Source,
  format: Format,
  selection: Selection,
  signal: AbortSignal,
): Promise<Excerpt> {
  const start = await findStart(file, format, selection, signal);
  const length = (selection.maxCharacters + 2) * MAX_BYTES_PER_CHARACTER;
  const bytes = await file.read(start, length + 1);
  const hasMoreBytes = bytes.length > length;
  const decoded = new Decoded(hasMoreBytes ? withoutSplitCharacter(bytes, format) : bytes, format);

  const { lineCount } = selection;
  const end = lineCount ? endOfLines(decoded.text, lineCount, format.lineEnd) : undefined;
  const more = hasMoreBytes && end === undefined;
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

async function findStart(
  file: Source,
  format: Format,
  { offset = 0, startLine, lastLines }: Selection,
  signal: AbortSignal,
): Promise<number> {
  if (lastLines) return new LineFinder(file, format, signal).findStartOfLast(lastLines);
  if (startLine) return new LineFinder(file, format, signal).findStart(startLine);
  return Math.max(offset - (offset % format.codec.width), format.start);
}

/** Returns the index after `count` whole lines, or `undefined` if `text` has fewer. */
function endOfLines(text: string, count: number, lineEnd: string): number | undefined {
  let end = 0;
  for (let line = 0; line < count; line++) {
    end = text.indexOf(lineEnd, end) + 1;
    if (end === 0) return undefined;
  }
  return end;
}
