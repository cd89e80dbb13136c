import { removeAll } from "./dom.ts";

const LANGUAGE_CLASS =
  /(?:^|\s)(?:language-|lang-|highlight-(?:source-|text-)?|brush:\s*)([\w+#-]+)/;
/** Some highlighters give the language as a class of its own, with nothing to mark it as one. */
const BARE_LANGUAGE =
  /(?:^|\s)(bash|sh|shell|c|cpp|csharp|css|diff|go|haskell|html|java|javascript|js|json|kotlin|lua|perl|php|python|r|ruby|rust|scala|sql|swift|toml|ts|typescript|xml|yaml)(?=\s|$)/;
const NO_LANGUAGE = /^(default|none|plain|plaintext|text)$/;
const LINE_NUMBERS = ".linenos, .lineno, .line-number, .line-numbers-rows, .gutter";

/** Reduces each code block to `<pre data-language>` around its bare text, free of highlighting. */
export function flattenCode(body: HTMLElement): void {
  for (const block of body.querySelectorAll("pre")) {
    const flat = body.ownerDocument.createElement("pre");
    flat.setAttribute("data-language", languageOf(block));
    removeAll(block, LINE_NUMBERS);
    removeCounting(block);
    for (const line of block.querySelectorAll("div + div, .line + .line")) {
      const { previousSibling: before } = line;
      const isBroken = before?.textContent?.endsWith("\n") || before?.lastChild?.nodeName === "BR";
      if (!isBroken) line.before("\n");
    }
    for (const lineBreak of block.querySelectorAll("br")) lineBreak.replaceWith("\n");
    flat.textContent = (block.textContent ?? "").trimEnd();
    block.replaceWith(flat);
  }
  removeAll(body, "td.linenos, td.gutter");
}

/** Line numbers that nothing names as such: each line starts with an element that holds its number. */
function removeCounting(block: Element): void {
  const numbers = [...block.querySelectorAll("div > span:first-child, a")].filter((span) =>
    /^\d+$/.test(span.textContent ?? ""),
  );
  if (
    numbers.length < 2 ||
    numbers.some(({ textContent }, index) => Number(textContent) !== index + 1)
  ) {
    return;
  }
  for (const number of numbers) number.remove();
}

/** Highlighters name the language on the code, on its block, or on a wrapper or two above. */
function languageOf(block: Element): string {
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
  const classes = [block.querySelector("code"), block].map((one) => one?.getAttribute("class"));
  return BARE_LANGUAGE.exec(classes.join(" "))?.[1] ?? "";
}
