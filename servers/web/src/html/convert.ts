import { extractContent } from "../extraction/extract.ts";
import { thinImages } from "../extraction/images.ts";
import { declaredKindOf } from "../extraction/kind.ts";
import { headingsOf } from "../markdown/outline.ts";
import type { Converted, Format } from "../pages/converted.ts";
import { clean } from "./clean.ts";
import { flattenCode } from "./code.ts";
import { lineOf } from "./dom.ts";
import { readHints } from "./hints.ts";
import { checkLength } from "./limits.ts";
import { toMarkdown } from "./markdown.ts";
import { parseFragments, parsePage } from "./parse.ts";
import { toText } from "./text.ts";

export interface Conversion {
  text: string;
  url: string;
  format: Format;
}

/** A page's title and main content. It can take seconds, so the server calls it in a worker. */
export function convert({ text, url, format }: Conversion): Converted {
  const page = parsePage(text);
  const { document } = page;
  const title = lineOf(document.querySelector("title")) || lineOf(document.querySelector("h1"));
  const kind = declaredKindOf(document, url);
  const hintsFor = readHints(document, url);
  clean(document, url);
  flattenCode(document.body);
  const written = write(extractContent(page, { title, format, kind }), format);
  return { title, ...written, ...hintsFor(written.content) };
}

/** Pieces of HTML that are all content. An unclosed tag in one does not reach into the next. */
export function convertFragments(
  fragments: string[],
  url: string,
  format: Format,
): Omit<Converted, "title"> {
  const document = parseFragments(fragments);
  clean(document, url);
  flattenCode(document.body);
  return write(document.body, format);
}

function write(root: Element, format: Format): Omit<Converted, "title"> {
  if (format === "text") return toText(root);
  thinImages(root);
  const content = toMarkdown(root);
  checkLength(content.length);
  return { content, headings: headingsOf(content) };
}
