import { readDocument } from "@org/mcp-shared/documents";
import type { ConvertedContent, Heading } from "./text/content.ts";

const SECTION_MARK = /^\[(Page|Slide|Sheet|Cell) /;

/** Converts a document. Its markers of pages, slides and sheets count as headings too. */
export async function convertDocument(bytes: Uint8Array, name: string): Promise<ConvertedContent> {
  const lines = await readDocument(bytes, { name });
  const headings: Heading[] = [];
  let offset = 0;
  for (const { text, isMark, headingLevel } of lines) {
    if (isMark && SECTION_MARK.test(text)) {
      headings.push({ level: 1, title: text.replace(/^\[|\]$/g, ""), offset });
    }
    if (headingLevel) {
      headings.push({ level: headingLevel, title: text.replace(/^#+ /, ""), offset });
    }
    offset += text.length + 1;
  }
  return { title: "", content: lines.map(({ text }) => text).join("\n"), headings };
}
