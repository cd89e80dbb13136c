// Renders a DOM element as Markdown or as plain text.
import TurndownService from "turndown";
import type { ConvertedContent, Heading } from "../text/content.ts";
import { checkLength } from "../text/limits.ts";
import { BLOCKS, isElement, textLine } from "./dom.ts";
import { isDataTable, tableToMarkdown } from "./tables.ts";

/** Renders `content` as Markdown. The element is modified, and cannot be used afterwards. */
export function toMarkdown(content: Element): string {
  numberListItems(content);
  const root = content.ownerDocument.createElement("div");
  root.append(content);
  // Cleaning splits text into several nodes, but escaping needs each run of text in one node.
  root.normalize();
  // Turndown would clone the tree, which doubles the memory that a page takes.
  root.cloneNode = (): Node => root;
  const service = new TurndownService({ headingStyle: "atx", hr: "---", emDelimiter: "*" });
  const escapeMarkdown = service.escape;
  // An underscore inside a word is not Markdown syntax, and escaping it would damage identifiers.
  service.escape = (text): string =>
    escapeMarkdown(text)
      .replace(/(?<=[\p{L}\p{N}])\\_(?=[\p{L}\p{N}])/gu, "_")
      .replace(/<(?=[a-z/!])/gi, "\\<");
  for (const [name, rule] of Object.entries({ ...RULES, ...tableRules() })) {
    service.addRule(name, rule);
  }
  return service.turndown(root);
}

const RULES: Record<string, TurndownService.Rule> = {
  code: {
    filter: "pre",
    replacement(_content, block): string {
      const code = block.textContent ?? "";
      const longest = (code.match(/`+/g) ?? []).reduce((max, run) => Math.max(max, run.length), 2);
      const fence = "`".repeat(longest + 1);
      return asBlock(`${fence}${block.getAttribute("data-language") ?? ""}\n${code}\n${fence}`);
    },
  },
  link: {
    filter: "a",
    replacement(content, link): string {
      const href = link.getAttribute("href");
      const text = content.trim();
      if (!href || !text) return content;
      const target = escapeTarget(href);
      // A linked card holds blocks, which a Markdown link cannot, so the URL goes after them.
      if (text.includes("\n\n")) return asBlock(`${text}\n\n<${target}>`);
      return `[${text.replace(/^#+ /, "")}](${target})`;
    },
  },
  // Turndown treats these elements as inline, and would join their text to the next word.
  label: { filter: ["details", "summary", "legend"], replacement: (content) => asBlock(content) },
  heading: {
    filter: ["h1", "h2", "h3", "h4", "h5", "h6"],
    replacement(content, { localName }): string {
      const lines = content.split("\n").map((line) => line.trim());
      const title = lines.filter(Boolean).join(" ");
      return asBlock(title && `${"#".repeat(Number(localName[1]))} ${title}`);
    },
  },
  quote: { filter: "blockquote", replacement: (content) => asBlock(indent(content, "> ", "> ")) },
  listItem: {
    filter: "li",
    replacement(content, item): string {
      const marker = item.getAttribute("data-marker") ?? "- ";
      return `${indent(content, marker, " ".repeat(marker.length))}\n`;
    },
  },
};

/** Turndown converts the cells before their table, so they are stored for the table's rule. */
function tableRules(): Record<string, TurndownService.Rule> {
  const cells = new WeakMap<Element, string>();
  const oneLine = (cell: Element): string =>
    (cells.get(cell) ?? "")
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean)
      .join("<br>");
  return {
    cell: {
      filter: ["td", "th"],
      replacement(content, cell): string {
        cells.set(cell, content);
        return asBlock(content);
      },
    },
    table: {
      filter: (node) => node.localName === "table" && isDataTable(node),
      replacement: (_content, table) =>
        asBlock(
          `${textLine(table.querySelector("caption"))}\n\n${tableToMarkdown(table, oneLine)}`,
        ),
    },
  };
}

/** Numbers the items in one pass. Turndown would search the list again for each item's position. */
function numberListItems(content: Element): void {
  for (const list of content.querySelectorAll("ol")) {
    const items = [...list.children].filter(({ localName }) => localName === "li");
    const step = list.hasAttribute("reversed") ? -1 : 1;
    let number = readIntegerAttribute(list, "start") ?? (step < 0 ? items.length : 1);
    for (const item of items) {
      number = readIntegerAttribute(item, "value") ?? number;
      item.setAttribute("data-marker", `${number}. `);
      number += step;
    }
  }
}

function readIntegerAttribute(element: Element, attribute: string): number | undefined {
  const value = element.getAttribute(attribute) ?? "";
  return /^\d{1,9}$/.test(value) ? Number(value) : undefined;
}

function indent(content: string, first: string, rest: string): string {
  const lines = content.trim().split("\n");
  checkLength(content.length + lines.length * rest.length);
  return lines
    .map((line, index) => {
      const prefix = index === 0 ? first : rest;
      return line ? prefix + line : rest.trim();
    })
    .join("\n");
}

function escapeTarget(href: string): string {
  return href.replaceAll("(", "%28").replaceAll(")", "%29").replaceAll(" ", "%20");
}

function asBlock(text: string): string {
  return `\n\n${text}\n\n`;
}

/** Renders `content` as plain text: one line per block, tabs between cells, and code unchanged. */
export function toText(content: Element): Omit<ConvertedContent, "title"> {
  const headings: Heading[] = [];
  let text = "";
  let line = "";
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
    const title = /^h[1-6]$/.test(name) && textLine(node);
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
