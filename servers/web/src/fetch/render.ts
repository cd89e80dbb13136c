import type { OutlineEntry } from "../convert/text/outline.ts";
import { fenceUntrusted } from "./untrusted.ts";

interface PageParts {
  url: string;
  title: string;
  content: string;
  outline?: OutlineEntry[] | undefined;
  note?: string | undefined;
}

/** Renders a page, or a part of one, as the text that the model reads. */
export function renderPage({ url, title, content, outline, note }: PageParts): string {
  const showsTitle = title !== "" && !content.startsWith(`# ${title}\n`);
  const parts = [showsTitle && `Title: ${title}`, outline && renderOutline(outline), content];
  const body = parts.filter(Boolean).join("\n\n");
  return [`Contents of ${url}:`, note, body && fenceUntrusted(body)].filter(Boolean).join("\n");
}

function renderOutline(outline: OutlineEntry[]): string {
  const top = Math.min(...outline.map(({ level }) => level));
  const entries = outline.map(
    ({ level, title, startIndex }) => `${"  ".repeat(level - top)}- ${title} (${startIndex})`,
  );
  return ["Outline, with the start_index of each part:", ...entries].join("\n");
}
