import type { Converted, Heading } from "../pages/converted.ts";
import { BLOCKS, isElement, lineOf } from "./dom.ts";

/** The words alone: a line for each block, a tab between cells, and code as it was written. */
export function toText(content: Element): Omit<Converted, "title"> {
  const headings: Heading[] = [];
  let [text, line] = ["", ""];
  const endLine = (): void => {
    const tidy = line.replace(/ +/g, " ").replace(/ ?\t ?/g, "\t");
    if (tidy.trim()) text += `${tidy.replace(/^ /, "").trimEnd()}\n`;
    line = "";
  };
  const visit = (node: Node): void => {
    if (node.nodeType === node.TEXT_NODE) line += (node.textContent ?? "").replace(/\s+/g, " ");
    if (!isElement(node)) return;
    const { localName: name } = node;
    if (BLOCKS.has(name)) endLine();
    const title = /^h[1-6]$/.test(name) && lineOf(node);
    if (title) headings.push({ level: Number(name[1]), title, offset: text.length });
    if (name === "pre") text += `${node.textContent}\n`;
    else for (const child of node.childNodes) visit(child);
    if (name === "td" || name === "th") line += "\t";
    if (BLOCKS.has(name)) endLine();
  };
  visit(content);
  endLine();
  return { content: text.slice(0, -1), headings };
}
