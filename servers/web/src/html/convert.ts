import { sliceText } from "@org/mcp-shared/text";
import { clean } from "./clean.ts";
import { flattenCode } from "./code.ts";
import { lineOf } from "./dom.ts";
import { extractContent } from "./extract.ts";
import { checkLength } from "./limits.ts";
import { toMarkdown } from "./markdown.ts";
import { parsePage } from "./parse.ts";
import { toText } from "./text.ts";

const MAX_TITLE = 300;

export interface Conversion {
  html: string;
  url: string;
  format: "markdown" | "text";
}

export interface Converted {
  title: string;
  content: string;
}

/** A page's title and main content. It can take seconds, so the server calls it in a worker. */
export function convert({ html, url, format }: Conversion): Converted {
  const page = parsePage(html);
  const { document } = page;
  const title =
    lineOf(document.querySelector("title:not(svg *)")) || lineOf(document.querySelector("h1"));
  clean(document, url);
  flattenCode(document.body);
  const main = extractContent(page);
  const content = format === "text" ? toText(main) : toMarkdown(main);
  checkLength(content.length);
  return { title: sliceText(title, MAX_TITLE), content };
}
