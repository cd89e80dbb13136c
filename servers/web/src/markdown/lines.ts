const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))/;
const HEADING = /^(#{1,6}) +(\S.*)/;

export interface MarkdownLine {
  text: string;
  /** Where it starts, in UTF-16 units. */
  offset: number;
  /** For a line of a code block, its fences included: the line that opens the block. */
  opening?: { text: string; offset: number; fence: string } | undefined;
}

export function* linesOf(markdown: string): Generator<MarkdownLine> {
  let opening: MarkdownLine["opening"];
  for (let offset = 0; offset <= markdown.length; ) {
    const end = markdown.indexOf("\n", offset);
    const text = markdown.slice(offset, end === -1 ? undefined : end);
    const fence = FENCE.exec(text)?.[1];
    const closes = opening && fence?.startsWith(opening.fence) && text.trim() === fence;
    if (fence) opening ??= { text, offset, fence };
    yield { text, offset, opening };
    if (closes) opening = undefined;
    offset += text.length + 1;
  }
}

export function headingOf({
  text,
  opening,
}: MarkdownLine): { level: number; title: string } | undefined {
  const [, marks, title] = (opening ? null : HEADING.exec(text)) ?? [];
  return marks && title ? { level: marks.length, title } : undefined;
}
