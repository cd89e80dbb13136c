import { markdownTable } from "@org/mcp-shared/text";
import { checkLength } from "./limits.ts";

/** The HTML standard's own bound. */
const MAX_COLUMN_SPAN = 1000;

/** Whether a table holds data, and so fits Markdown, or only lays out a page. */
export function isDataTable(table: Element): boolean {
  return (
    table.getAttribute("role") !== "presentation" &&
    !table.querySelector("table, pre, h1, h2") &&
    table.querySelectorAll("td, th").length > 1
  );
}

/** Markdown has no spans, so a spanning cell leaves empty ones and every column stays in line. */
export function tableToMarkdown(table: Element, markdownOf: (cell: Element) => string): string {
  const rows = [...table.querySelectorAll("tr")];
  /** For each column, the first row that no cell from above reaches into. */
  const freeFrom: number[] = [];
  const grid = rows.map((row, rowIndex) => {
    const cells: string[] = [];
    for (const cell of row.querySelectorAll("td, th")) {
      while ((freeFrom[cells.length] ?? 0) > rowIndex) cells.push("");
      const width = Math.min(spanOf(cell, "colspan"), MAX_COLUMN_SPAN);
      for (let column = 0; column < width; column += 1) {
        freeFrom[cells.length] = rowIndex + spanOf(cell, "rowspan");
        cells.push(column === 0 ? markdownOf(cell) : "");
      }
      checkLength(freeFrom.length * rows.length * " | ".length);
    }
    return cells;
  });

  const filled = grid.filter((cells) => cells.some(Boolean));
  const width = filled.reduce((most, cells) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
  const [header, ...body] = filled.map((cells) =>
    Array.from({ length: width }, (_, column) => cells[column] ?? ""),
  );
  return header ? markdownTable(header, body) : "";
}

function spanOf(cell: Element, attribute: string): number {
  return Math.max(Number.parseInt(cell.getAttribute(attribute) ?? "", 10) || 1, 1);
}
