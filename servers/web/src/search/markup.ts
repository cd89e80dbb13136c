import { decodeHTMLStrict } from "entities/decode";
import { withoutLinkTargets } from "../convert/text/markdown-syntax.ts";
import type { SearchResult } from "./provider/results.ts";

/** A snippet is later cut much shorter than this, so longer text need not be cleaned. */
const MAX_LENGTH = 4000;
/** Only known tags are matched, because a title may hold text such as `Vec<T>`. */
const INLINE_TAG = /<\/?(?:a|b|i|em|strong|span|mark|code|sup|sub)(?:\s[^<>]*)?>/g;
const BREAK_TAG = /<\/?(?:br|p)\s?\/?>/g;

export function withoutMarkup(result: SearchResult, markup: "html" | "markdown"): SearchResult {
  const snippet = result.snippet.slice(0, MAX_LENGTH);
  return {
    ...result,
    title: fromHtml(result.title.slice(0, MAX_LENGTH)),
    snippet: fromHtml(markup === "markdown" ? fromMarkdown(snippet) : snippet),
  };
}

function fromHtml(text: string): string {
  return decodeHTMLStrict(text.replace(INLINE_TAG, "").replace(BREAK_TAG, " "));
}

function fromMarkdown(text: string): string {
  return withoutLinkTargets(text)
    .replace(/```\w*|(?<=^|\s)#{1,6} |\|(?: ?:?-{3,}:? ?\|)+/g, " ")
    .replace(/\*\*(?=\S)([^*]+)\*\*|`([^`]+)`/g, "$1$2")
    .replace(/(?<![\w*])\*(?=\S)([^*\n]+)(?<=\S)\*(?![\w*])/g, "$1")
    .replace(/\\([_*[\]])/g, "$1");
}
