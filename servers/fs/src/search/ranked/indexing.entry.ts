import { htmlLines, type Line, readDocument } from "@org/mcp-shared/documents";
import { indexTexts, passagesOf } from "@org/mcp-shared/ranking";
import { answerJobs } from "@org/mcp-shared/workers";
import type { Indexable, IndexedText } from "./indexed-text.ts";

async function readLines(content: Indexable): Promise<Line[]> {
  if ("document" in content) {
    return (await readDocument(content.document)).filter(({ isMark }) => !isMark);
  }
  if (content.isHtml) return htmlLines(content.text);
  return content.text.split("\n").map((text, index) => ({ text, line: index + 1 }));
}

/** Removes the number in front of a spreadsheet row, so that a search does not match it. */
function withoutRowNumber(line: Line): Line {
  return line.row ? { ...line, text: line.text.slice(line.text.indexOf("\t") + 1) } : line;
}

answerJobs(async (content: Indexable): Promise<IndexedText> => {
  const passages = passagesOf(
    (await readLines(content)).map(withoutRowNumber),
    (a, b) => a.page === b.page && a.sheet === b.sheet && a.row === b.row,
  );
  const texts = passages.map((lines) => lines.map(({ text }) => text).join("\n"));
  const report = "text" in content ? content.report : {};
  const records = passages.map((lines, position) => {
    const { page, sheet, row } = lines[0] ?? {};
    const numbers = lines.map(({ line }) => line);
    const record = { text: texts[position], lines: numbers, page, sheet, row, ...report };
    return `${JSON.stringify(record)}\n`;
  });
  return { ...indexTexts(texts), records: new TextEncoder().encode(records.join("")) };
});
