import { lineOf, unwrap } from "./dom.ts";

/** How the children of a MathML element are joined on one line. */
const OPERATORS: Record<string, string[]> = {
  mfrac: ["/"],
  msup: ["^"],
  msub: ["_"],
  msubsup: ["_", "^"],
  mover: ["^"],
  munder: ["_"],
  munderover: ["_", "^"],
};

/** Writes out what only its looks would tell: without this, 10<sup>3</sup> reads as 103. */
export function spellOutNotation(body: HTMLElement): void {
  const replace = (element: Element, text: string): void =>
    element.replaceWith(body.ownerDocument.createTextNode(text));
  for (const math of body.querySelectorAll("math")) {
    const tex = lineOf(math.querySelector('annotation[encoding="application/x-tex"]'));
    // KaTeX draws each formula a second time, in loose letters.
    const drawing = math.parentElement?.nextElementSibling;
    if (drawing?.classList.contains("katex-html")) drawing.remove();
    replace(math, tex || math.getAttribute("alttext") || formulaOf(math));
  }
  for (const box of body.querySelectorAll('li input[type="checkbox"], td input[type="checkbox"]')) {
    replace(box, box.hasAttribute("checked") ? "☑ " : "☐ ");
  }
  for (const raised of body.querySelectorAll("sup")) {
    const text = lineOf(raised);
    if (raised.querySelector("a") || !text || /^(st|nd|rd|th|[®™])$/.test(text)) continue;
    // 2 to the n+1 must not read as 2^n, plus 1.
    if (/.[-+−*/×]./u.test(text)) surround(raised, "^(", ")");
    else surround(raised, "^", "");
  }
  for (const struck of body.querySelectorAll("del, s, strike")) {
    if (lineOf(struck)) surround(struck, "~~", "~~");
  }
}

function surround(element: Element, before: string, after: string): void {
  element.before(element.ownerDocument.createTextNode(before));
  element.after(element.ownerDocument.createTextNode(after));
  unwrap(element);
}

function formulaOf(element: Element): string {
  const { localName: name } = element;
  if (name.startsWith("annotation")) return "";
  if (element.children.length === 0) return lineOf(element);
  const parts = [...element.children].map(formulaOf);
  const group = (part = ""): string => (/^[\p{L}\p{N}.]+$/u.test(part) ? part : `(${part})`);
  if (name === "msqrt") return `√${group(parts.join(""))}`;
  if (name === "mroot") return `${group(parts[0])}^(1/${group(parts[1])})`;
  const operators = Object.hasOwn(OPERATORS, name) ? OPERATORS[name] : undefined;
  if (!operators) return parts.join(name === "mtr" ? ", " : name === "mtable" ? "; " : "");
  const joined = parts.map((part, index) => (operators[index - 1] ?? "") + group(part)).join("");
  // 1 beside ½ must not read as 11/2.
  return name === "mfrac" && element.parentElement?.children.length !== 1 ? `(${joined})` : joined;
}
