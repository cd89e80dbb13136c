import { textLine, unwrap } from "./dom.ts";

/** The operators that join the children of a MathML element in linear notation. */
const OPERATORS: Record<string, string[]> = {
  mfrac: ["/"],
  msup: ["^"],
  msub: ["_"],
  msubsup: ["_", "^"],
  mover: ["^"],
  munder: ["_"],
  munderover: ["_", "^"],
};

/**
 * Writes out meaning that is only visual. For example, 10<sup>3</sup> would otherwise read as 103.
 */
export function linearizeNotation(body: HTMLElement): void {
  const replace = (element: Element, text: string): void =>
    element.replaceWith(body.ownerDocument.createTextNode(text));
  for (const math of body.querySelectorAll("math")) {
    const tex = textLine(math.querySelector('annotation[encoding="application/x-tex"]'));
    // KaTeX renders each formula a second time as separate characters, so that copy is removed.
    const duplicate = math.parentElement?.nextElementSibling;
    if (duplicate?.classList.contains("katex-html")) duplicate.remove();
    replace(math, tex || math.getAttribute("alttext") || linearizeMath(math));
  }
  for (const box of body.querySelectorAll('li input[type="checkbox"], td input[type="checkbox"]')) {
    replace(box, box.hasAttribute("checked") ? "☑ " : "☐ ");
  }
  for (const superscript of body.querySelectorAll("sup")) {
    const text = textLine(superscript);
    if (superscript.querySelector("a") || !text || /^(st|nd|rd|th|[®™])$/.test(text)) continue;
    // The parentheses keep 2 to the power n+1 from reading as 2^n, plus 1.
    if (/.[-+−*/×]./u.test(text)) surround(superscript, "^(", ")");
    else surround(superscript, "^", "");
  }
  for (const struck of body.querySelectorAll("del, s, strike")) {
    if (textLine(struck)) surround(struck, "~~", "~~");
  }
}

function surround(element: Element, before: string, after: string): void {
  element.before(element.ownerDocument.createTextNode(before));
  element.after(element.ownerDocument.createTextNode(after));
  unwrap(element);
}

function linearizeMath(element: Element): string {
  const { localName: name } = element;
  if (name.startsWith("annotation")) return "";
  if (element.children.length === 0) return textLine(element);
  const parts = [...element.children].map(linearizeMath);
  const group = (part = ""): string => (/^[\p{L}\p{N}.]+$/u.test(part) ? part : `(${part})`);
  if (name === "msqrt") return `√${group(parts.join(""))}`;
  if (name === "mroot") return `${group(parts[0])}^(1/${group(parts[1])})`;
  if (name === "mtr") return parts.join(", ");
  if (name === "mtable") return parts.join("; ");
  const operators = Object.hasOwn(OPERATORS, name) ? OPERATORS[name] : undefined;
  if (!operators) return parts.join("");
  const joined = parts.map((part, index) => (operators[index - 1] ?? "") + group(part)).join("");
  // The parentheses keep 1 followed by ½ from reading as 11/2.
  const hasSibling = element.previousElementSibling ?? element.nextElementSibling;
  return name === "mfrac" && hasSibling ? `(${joined})` : joined;
}
