import TurndownService from "turndown";
import { lineOf } from "./dom.ts";
import { checkLength } from "./limits.ts";
import { isDataTable, tableToMarkdown } from "./tables.ts";

/** It uses up `content`. */
export function toMarkdown(content: Element): string {
  numberListItems(content);
  const root = content.ownerDocument.createElement("div");
  root.append(content);
  // Cleaning leaves text in pieces, and escaping has to see it whole.
  root.normalize();
  // Turndown would work on a copy, which doubles the memory that a page takes.
  root.cloneNode = (): Node => root;
  const service = new TurndownService({ headingStyle: "atx", hr: "---", emDelimiter: "*" });
  const escapeMarkdown = service.escape;
  // Inside a word an underscore means nothing to Markdown, and escaping it spoils names in code.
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
      const longest = (code.match(/`+/g) ?? []).reduce(
        (most, run) => Math.max(most, run.length),
        2,
      );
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
      // A Markdown link cannot hold blocks, as a linked card does.
      if (text.includes("\n\n")) return asBlock(`${text}\n\n<${target}>`);
      return `[${text.replace(/^#+ /, "")}](${target})`;
    },
  },
  // Turndown takes these for inline, and would run their words into the next.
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

/** Turndown converts cells before their table, so they are kept until it asks for them. */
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
        asBlock(`${lineOf(table.querySelector("caption"))}\n\n${tableToMarkdown(table, oneLine)}`),
    },
  };
}

/** Turndown would search the list anew for each item's position. */
function numberListItems(content: Element): void {
  for (const list of content.querySelectorAll("ol")) {
    const items = [...list.children].filter(({ localName }) => localName === "li");
    const step = list.hasAttribute("reversed") ? -1 : 1;
    let number = numberIn(list, "start") ?? (step < 0 ? items.length : 1);
    for (const item of items) {
      number = numberIn(item, "value") ?? number;
      item.setAttribute("data-marker", `${number}. `);
      number += step;
    }
  }
}

function numberIn(element: Element, attribute: string): number | undefined {
  const written = element.getAttribute(attribute) ?? "";
  return /^\d{1,9}$/.test(written) ? Number(written) : undefined;
}

function indent(content: string, first: string, rest: string): string {
  const lines = content.trim().split("\n");
  checkLength(content.length + lines.length * rest.length);
  return lines
    .map((line, index) => (line ? (index === 0 ? first : rest) + line : rest.trim()))
    .join("\n");
}

function escapeTarget(href: string): string {
  return href.replaceAll("(", "%28").replaceAll(")", "%29").replaceAll(" ", "%20");
}

function asBlock(text: string): string {
  return `\n\n${text}\n\n`;
}
