import type { Line } from "../content/line.ts";

const INVISIBLE = /^(script|style|template|svg)$/;
const PARAGRAPH =
  /^(p|div|h[1-6]|title|ul|ol|dl|table|pre|blockquote|section|article|header|footer|nav|aside|main|figure|form|hr)$/;
const LINE = /^(br|li|dt|dd|tr|caption|figcaption|option|summary)$/;
const CELL = /^t[dh]$/;

/**
 * Extracts the visible text of `html`, with an empty line between paragraphs and tabs between the
 * cells of a row. Each line has the number of the source line on which it begins.
 *
 * @example
 * await htmlLines("<script>x</script>\n<p>Caf&eacute;</p>"); // [{ text: "Café", line: 2 }]
 */
export async function htmlLines(html: string): Promise<Line[]> {
  const { Parser } = await import("htmlparser2");
  const lines: Line[] = [];
  let text = "";
  let line = 1;
  let sourceLine = 1;
  let scannedTo = 0;
  let invisibleDepth = 0;
  let cellDepth = 0;
  let cellsInRow = 0;
  let hasWords = false;

  const endLine = (): void => {
    const collapsed = text
      .replace(/ +/g, " ")
      .replace(/ ?\t ?/g, "\t")
      .replace(/^ /, "");
    if (hasWords) lines.push({ text: collapsed.trimEnd(), line });
    text = "";
    hasWords = false;
  };
  const breakAtTag = (name: string): void => {
    const endsParagraph = PARAGRAPH.test(name);
    if (!endsParagraph && !LINE.test(name)) return;
    if (cellDepth > 0) text += " ";
    else endLine();
    if (endsParagraph && cellDepth === 0 && lines.at(-1)?.text) lines.push({ text: "", line });
  };
  const addText = (piece: string): void => {
    for (; scannedTo < parser.startIndex; scannedTo++) {
      if (html[scannedTo] === "\n") sourceLine += 1;
    }
    for (const [index, part] of piece.split("\n").entries()) {
      if (index > 0 && cellDepth === 0) endLine();
      if (!hasWords && part.trim()) {
        line = sourceLine + index;
        hasWords = true;
      }
      text += (index > 0 ? " " : "") + part.replace(/\s/g, " ");
    }
  };

  const parser = new Parser({
    onopentagname(name): void {
      if (INVISIBLE.test(name)) invisibleDepth += 1;
      if (name === "tr" && cellDepth === 0) cellsInRow = 0;
      if (CELL.test(name) && cellsInRow++ > 0) text += "\t";
      breakAtTag(name);
      if (CELL.test(name)) cellDepth += 1;
    },
    onclosetag(name): void {
      if (INVISIBLE.test(name)) invisibleDepth -= 1;
      if (CELL.test(name)) cellDepth -= 1;
      breakAtTag(name);
    },
    ontext(piece): void {
      if (invisibleDepth === 0) addText(piece);
    },
  });
  parser.end(html);
  endLine();
  return lines.at(-1)?.text === "" ? lines.slice(0, -1) : lines;
}
