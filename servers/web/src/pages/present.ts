import type { OutlineEntry } from "../markdown/outline.ts";
import { fenceUntrusted } from "./untrusted.ts";

interface Presented {
  url: string;
  title: string;
  content: string;
  outline?: OutlineEntry[] | undefined;
  note?: string | undefined;
}

/** A page, or a part of one, as the model reads it. */
export function presentPage({ url, title, content, outline, note }: Presented): string {
  const showsTitle = title !== "" && !content.startsWith(`# ${title}\n`);
  const parts = [showsTitle && `Title: ${title}`, outline && presentOutline(outline), content];
  const body = parts.filter(Boolean).join("\n\n");
  return [`Contents of ${url}:`, note, body && fenceUntrusted(body)].filter(Boolean).join("\n");
}

function presentOutline(outline: OutlineEntry[]): string {
  const top = Math.min(...outline.map(({ level }) => level));
  const entries = outline.map(
    ({ level, title, startIndex }) => `${"  ".repeat(level - top)}- ${title} (${startIndex})`,
  );
  return ["Outline, with the start_index of each part:", ...entries].join("\n");
}
