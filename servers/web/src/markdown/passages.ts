import { passagesOf } from "@org/mcp-shared/ranking";
import { headingOf, linesOf, type MarkdownLine } from "./lines.ts";

/** A code block up to this long is never cut, and stays with the words that lead to it. */
const MAX_WITH_CODE = 2000;

export interface Passage {
  /** Where it starts, in UTF-16 units. */
  offset: number;
  /** The page's own text, with a code fence or a table's header repeated where a cut took it. */
  text: string;
}

interface Span {
  start: number;
  end: number;
  first: MarkdownLine;
  last: MarkdownLine;
}

/** `breaks` are the offsets of headings that no Markdown marks, as in plain text or a PDF. */
export function splitIntoPassages(
  markdown: string,
  breaks: ReadonlySet<number> = new Set(),
): Passage[] {
  const lines = [...linesOf(markdown)];
  const tableHeads = headsOfTables(lines);
  return joinCode(spansOf(markdown, lines, breaks)).map(({ start, end, first, last }) => {
    const body = markdown.slice(start, end);
    const head =
      first.opening && first.opening.offset < start ? first.opening.text : tableHeads.get(first);
    const isOpen =
      last.opening &&
      (last.text.trim() !== last.opening.fence || last.offset === last.opening.offset);
    return {
      offset: start,
      text: [head, body, isOpen && last.opening?.fence].filter(Boolean).join("\n"),
    };
  });
}

/** The shared splitter trims lines, so its pieces are located in the source to keep indents. */
function spansOf(markdown: string, lines: MarkdownLine[], breaks: ReadonlySet<number>): Span[] {
  let cursor = 0;
  const passages = passagesOf(
    lines.map((line) => ({ text: line.text, line })),
    (before, after) => before.line.opening === after.line.opening && !breaks.has(after.line.offset),
  );
  return passages.flatMap((pieces) => {
    const [first, last] = [pieces[0]?.line, pieces.at(-1)?.line];
    if (!first || !last) return [];
    const start = Math.max(first.offset, cursor);
    for (const { text } of pieces) cursor = markdown.indexOf(text, cursor) + text.length;
    return { start, end: cursor, first, last };
  });
}

function joinCode(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const before = joined.at(-1);
    const continues =
      before && (span.first.opening || (headingOf(before.last) && !headingOf(span.first)));
    if (continues && span.end - before.start <= MAX_WITH_CODE) {
      Object.assign(before, { end: span.end, last: span.last });
    } else {
      joined.push(span);
    }
  }
  return joined;
}

/** For each row of a table's body, the header above it. */
function headsOfTables(lines: MarkdownLine[]): Map<MarkdownLine, string> {
  const heads = new Map<MarkdownLine, string>();
  let head: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (!line.text.startsWith("|") || line.opening) head = undefined;
    else if (head) heads.set(line, head);
    else if (/^\| ?:?---/.test(line.text)) head = `${lines[index - 1]?.text}\n${line.text}`;
  }
  return heads;
}
