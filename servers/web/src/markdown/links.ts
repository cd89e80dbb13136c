import { linesOf } from "./lines.ts";

// The bounds keep a line full of brackets from costing more than its length.
const LINK = /(!?)\[((?:\\.|[^[\]\\]){0,500})\]\([^()]{0,2000}\)/g;
const CODE_OR_RELATIVE_TARGET =
  /`[^`]{0,500}`|(\]\(|^\[[^\]^]{1,100}\]: +)(?![a-z][\w+.-]{0,20}:|<)([^()\s]{1,2000})/gi;

/** Keeps the words of each link, and drops images. */
export function withoutLinkTargets(markdown: string): string {
  const unlink = (text: string): string =>
    text.replace(LINK, (_link, isImage: string, words: string) => (isImage ? "" : words));
  // Twice, for an image inside a link.
  return unlink(unlink(markdown));
}

/** For Markdown that a site wrote itself. Code stays as it is. */
export function* withAbsoluteLinks(markdown: string, base: string): Generator<string> {
  for (const { text, opening } of linesOf(markdown)) {
    yield opening
      ? text
      : text.replace(CODE_OR_RELATIVE_TARGET, (match, lead?: string, target?: string) =>
          lead && target ? lead + (URL.parse(target, base)?.href ?? target) : match,
        );
  }
}
