import { MathMLToLaTeX } from "mathml-to-latex";
import { descendants, type Element, type Node, textOf } from "./tree.ts";

/** Converts a `math` element to TeX between dollar signs. The author's own TeX is preferred. */
export function convertMathMl(math: Element): string {
  const source = descendants(math, "annotation").find(
    ({ attributes }) => attributes.encoding === "application/x-tex",
  );
  const tex = source ? textOf(source) : MathMLToLaTeX.convert(serialize(math));
  return `$${tex.replace(/\s+/g, " ").trim()}$`;
}

function serialize(node: Node): string {
  if (typeof node === "string") return escapeXml(node);
  if (node.name.startsWith("annotation")) return "";
  const attributes = Object.entries(node.attributes)
    .map(([name, value = ""]) => ` ${name}="${escapeXml(value)}"`)
    .join("");
  return `<${node.name}${attributes}>${node.children.map(serialize).join("")}</${node.name}>`;
}

function escapeXml(text: string): string {
  return text.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
