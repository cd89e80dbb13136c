import { sliceText } from "../../util/text/format.ts";

const MAX_CHARACTERS = 600;
/** A paragraph shorter than this that ends no sentence is a heading, and joins the next. */
const HEADING_CHARACTERS = 60;

/** A few lines that are ranked together. A line that is too long is spread over several. */
export type Passage<Line> = Line[];

/** Cuts at empty lines, before Markdown headings, and where `belongTogether` says no. */
export function passagesOf<Line extends { text: string }>(
  lines: Iterable<Line>,
  belongTogether: (a: Line, b: Line) => boolean = (): boolean => true,
): Array<Passage<Line>> {
  const passages: Array<Passage<Line>> = [];
  let current: Passage<Line> = [];
  let [length, isAfterGap] = [0, false];
  for (const line of lines) {
    for (const text of piecesOf(line.text)) {
      const last = current.at(-1);
      const isHeading = length < HEADING_CHARACTERS && !/[.!?。！？]$/.test(last?.text ?? "");
      const begins = (isAfterGap && !isHeading) || /^#{1,6} /.test(text);
      if (!last || begins || length + text.length > MAX_CHARACTERS || !belongTogether(last, line)) {
        [current, length] = [[], 0];
        passages.push(current);
      }
      current.push({ ...line, text });
      length += text.length + 1;
    }
    isAfterGap = line.text.trim() === "";
  }
  return passages;
}

/** A long line is cut after a sentence if it can be, or else after a word. */
function* piecesOf(line: string): Generator<string> {
  let rest = line.trim();
  while (rest.length > MAX_CHARACTERS) {
    const start = sliceText(rest, MAX_CHARACTERS);
    const ends = [". ", "。", " "].map((mark) => start.lastIndexOf(mark) + 1);
    const end = ends.find((index) => index > MAX_CHARACTERS / 2) ?? start.length;
    yield rest.slice(0, end).trimEnd();
    rest = rest.slice(end).trimStart();
  }
  if (rest) yield rest;
}
