import { checkLength } from "../html/limits.ts";
import type { Converted } from "../pages/converted.ts";
import { withAbsoluteLinks } from "./links.ts";
import { headingsOf } from "./outline.ts";

const FRONT_MATTER = /^---\r?\n.{0,4000}?\n---/s;

/** Markdown as a site serves it, with its title found and its links made absolute. */
export function readMarkdown(text: string, url: string): Converted {
  const lines: string[] = [];
  let length = 0;
  for (const line of withAbsoluteLinks(text, url)) {
    length += line.length;
    checkLength(length + lines.length);
    lines.push(line);
  }
  const content = lines.join("\n");
  const headings = headingsOf(content);
  const declared = FRONT_MATTER.exec(text)?.[0].match(/^title: *["']?(.*?)["']?\r?$/m)?.[1];
  return {
    title: declared ?? headings.find(({ level }) => level === 1)?.title ?? "",
    content,
    headings,
  };
}
