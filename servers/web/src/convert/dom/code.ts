import { removeAll } from "./dom.ts";

const LANGUAGE_CLASS =
  /(?:^|\s)(?:language-|lang-|highlight-(?:source-|text-)?|brush:\s*)([\w+#-]+)/;
/** Some highlighters use the plain name of the language as a class, with no prefix. */
const BARE_LANGUAGE =
  /(?:^|\s)(bash|sh|shell|c|cpp|csharp|css|diff|go|haskell|html|java|javascript|js|json|kotlin|lua|perl|php|python|r|ruby|rust|scala|sql|swift|toml|ts|typescript|xml|yaml)(?=\s|$)/;
const NO_LANGUAGE = /^(default|none|plain|plaintext|text)$/;
const LINE_NUMBERS = ".linenos, .lineno, .line-number, .line-numbers-rows, .gutter";

/** Reduces each code block to its plain text inside `<pre data-language>`, without highlighting. */
export function flattenCode(body: HTMLElement): void {
  for (const block of body.querySelectorAll("pre")) {
    const flat = body.ownerDocument.createElement("pre");
    flat.setAttribute("data-language", detectLanguage(block));
    removeAll(block, LINE_NUMBERS);
    removeLineNumbers(block);
    // Sibling selectors, such as "div + div", would search all the lines again for each line.
    for (const line of block.querySelectorAll("div, .line")) {
      if (!followsLine(line)) continue;
      const { previousSibling: before } = line;
      const hasLineBreak =
        before?.textContent?.endsWith("\n") || before?.lastChild?.nodeName === "BR";
      if (!hasLineBreak) line.before("\n");
    }
    for (const lineBreak of block.querySelectorAll("br")) lineBreak.replaceWith("\n");
    flat.textContent = (block.textContent ?? "").trimEnd();
    block.replaceWith(flat);
  }
  removeAll(body, "td.linenos, td.gutter");
}

function followsLine(line: Element): boolean {
  const { previousElementSibling: previous } = line;
  return ["div", ".line"].some((selector) => line.matches(selector) && previous?.matches(selector));
}

/**
 * Removes line numbers that have no known class. They are recognised by counting 1, 2, 3 and so on.
 */
function removeLineNumbers(block: Element): void {
  const numbers = [...block.querySelectorAll("div > span, a")]
    .filter((element) => element.localName === "a" || !element.previousElementSibling)
    .filter((element) => /^\d+$/.test(element.textContent ?? ""));
  if (
    numbers.length < 2 ||
    numbers.some(({ textContent }, index) => Number(textContent) !== index + 1)
  ) {
    return;
  }
  for (const number of numbers) number.remove();
}

/**
 * Highlighters name the language on the `code` element, on the `pre`, or up to two levels above.
 */
function detectLanguage(block: Element): string {
  const { parentElement: wrapper } = block;
  for (const element of [block.querySelector("code"), block, wrapper, wrapper?.parentElement]) {
    if (!element || element.matches("html, body")) continue;
    const named =
      element.getAttribute("data-language") ??
      element.getAttribute("data-lang") ??
      LANGUAGE_CLASS.exec(element.getAttribute("class") ?? "")?.[1];
    const language = named?.toLowerCase().match(/^[\w+#-]{1,30}/)?.[0];
    if (language) return NO_LANGUAGE.test(language) ? "" : language;
  }
  const classes = [block.querySelector("code"), block].map((element) =>
    element?.getAttribute("class"),
  );
  return BARE_LANGUAGE.exec(classes.join(" "))?.[1] ?? "";
}
