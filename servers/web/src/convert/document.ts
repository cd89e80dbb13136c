import { readDocument } from "@org/mcp-shared/documents";
import type { ConvertedContent, Heading } from "./text/content.ts";

/** Converts a PDF, DOCX or XLSX file. Its page or sheet markers become the headings. */
export async function convertDocument(bytes: Uint8Array): Promise<ConvertedContent> {
  const lines = await readDocument(bytes);
  const headings: Heading[] = [];
  let offset = 0;
  for (const { text, isMark } of lines) {
    if (isMark) headings.push({ level: 1, title: text.replace(/^\[|\]$/g, ""), offset });
    offset += text.length + 1;
  }
  return { title: "", content: lines.map(({ text }) => text).join("\n"), headings };
}
