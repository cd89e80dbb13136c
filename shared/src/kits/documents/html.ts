import type { Line } from "./line.ts";

const UNSEEN = /^(script|style|template|svg)$/;
const PARAGRAPH =
  /^(p|div|h[1-6]|title|ul|ol|dl|table|pre|blockquote|section|article|header|footer|nav|aside|main|figure|form|hr)$/;
const LINE = /^(br|li|dt|dd|tr|caption|figcaption|option|summary)$/;
const CELL = /^t[dh]$/;

/**
 * What a reader sees of `html`, with an empty line between paragraphs and tabs between a row's
 * cells. Each line has the number of the source line on which it begins.
 */
export async function htmlLines(html: string): Promise<Line[]> {
  const { Parser } = await import("htmlparser2");
  const lines: Line[] = [];
  let [text, line, sourceLine, counted] = ["", 1, 1, 0];
  let [unseenDepth, cellDepth, cellsInRow] = [0, 0, 0];
  let hasWords = false;

  const endLine = (): void => {
    const tidy = text
      .replace(/ +/g, " ")
      .replace(/ ?\t ?/g, "\t")
      .replace(/^ /, "");
    if (hasWords) lines.push({ text: tidy.trimEnd(), line });
    [text, hasWords] = ["", false];
  };
  const passTag = (name: string): void => {
    const endsParagraph = PARAGRAPH.test(name);
    if (!endsParagraph && !LINE.test(name)) return;
    if (cellDepth > 0) text += " ";
    else endLine();
    if (endsParagraph && cellDepth === 0 && lines.at(-1)?.text) lines.push({ text: "", line });
  };
  const addText = (piece: string): void => {
    for (; counted < parser.startIndex; counted++) if (html[counted] === "\n") sourceLine += 1;
    for (const [index, part] of piece.split("\n").entries()) {
      if (index > 0 && cellDepth === 0) endLine();
      if (!hasWords && part.trim()) [line, hasWords] = [sourceLine + index, true];
      text += (index > 0 ? " " : "") + part.replace(/\s/g, " ");
    }
  };

  const parser = new Parser({
    onopentagname(name): void {
      if (UNSEEN.test(name)) unseenDepth += 1;
      if (name === "tr" && cellDepth === 0) cellsInRow = 0;
      if (CELL.test(name) && cellsInRow++ > 0) text += "\t";
      passTag(name);
      if (CELL.test(name)) cellDepth += 1;
    },
    onclosetag(name): void {
      if (UNSEEN.test(name)) unseenDepth -= 1;
      if (CELL.test(name)) cellDepth -= 1;
      passTag(name);
    },
    ontext(piece): void {
      if (unseenDepth === 0) addText(piece);
    },
  });
  parser.end(html);
  endLine();
  return lines.at(-1)?.text === "" ? lines.slice(0, -1) : lines;
}
