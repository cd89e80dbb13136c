import { passagesOf } from "@org/mcp-shared/ranking";
import { type MarkdownLine, parseHeading, splitLines } from "./markdown-syntax.ts";

/** A code block up to this length is never split, and stays with the text that introduces it. */
const MAX_WITH_CODE = 2000;

export interface Passage {
  /** The start of the passage, in UTF-16 units. */
  offset: number;
  /** The page's own text. If a code block or a table was split, its fence or header is repeated. */
  text: string;
}

interface Span {
  start: number;
  end: number;
  first: MarkdownLine;
  last: MarkdownLine;
}

/** `breaks` are the offsets of headings that have no Markdown syntax, as in plain text or a PDF. */
export function splitIntoPassages(
  markdown: string,
  breaks: ReadonlySet<number> = new Set(),
): Passage[] {
  const lines = [...splitLines(markdown)];
  const tableHeaders = mapTableHeaders(lines);
  return joinCode(findSpans(markdown, lines, breaks)).map(({ start, end, first, last }) => {
    const body = markdown.slice(start, end);
    const header =
      first.opening && first.opening.offset < start ? first.opening.text : tableHeaders.get(first);
    const isOpen =
      last.opening &&
      (last.text.trim() !== last.opening.fence || last.offset === last.opening.offset);
    return {
      offset: start,
      text: [header, body, isOpen && last.opening?.fence].filter(Boolean).join("\n"),
    };
  });
}

/**
 * The shared splitter trims lines, so its pieces are looked up in the source to keep the
 * indentation.
 */
function findSpans(markdown: string, lines: MarkdownLine[], breaks: ReadonlySet<number>): Span[] {
  let cursor = 0;
  const passages = passagesOf(
    lines.map((line) => ({ text: line.text, line })),
    (before, after) => before.line.opening === after.line.opening && !breaks.has(after.line.offset),
  );
  return passages.flatMap((pieces) => {
    const first = pieces[0]?.line;
    const last = pieces.at(-1)?.line;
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
      before && (span.first.opening || (parseHeading(before.last) && !parseHeading(span.first)));
    if (continues && span.end - before.start <= MAX_WITH_CODE) {
      Object.assign(before, { end: span.end, last: span.last });
    } else {
      joined.push(span);
    }
  }
  return joined;
}

/** Maps each body row of a table to the table's header lines. */
function mapTableHeaders(lines: MarkdownLine[]): Map<MarkdownLine, string> {
  const headers = new Map<MarkdownLine, string>();
  let header: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (!line.text.startsWith("|") || line.opening) header = undefined;
    else if (header) headers.set(line, header);
    else if (/^\| ?:?---/.test(line.text)) header = `${lines[index - 1]?.text}\n${line.text}`;
  }
  return headers;
}
