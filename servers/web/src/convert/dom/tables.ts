import { markdownTable } from "@org/mcp-shared/text";
import { checkLength } from "../text/limits.ts";

/** The HTML standard sets this limit. */
const MAX_COLUMN_SPAN = 1000;

/** Whether a table holds data that fits a Markdown table, and is not just a page layout. */
export function isDataTable(table: Element): boolean {
  return (
    table.getAttribute("role") !== "presentation" &&
    !table.querySelector("table, pre, h1, h2") &&
    table.querySelectorAll("td, th").length > 1
  );
}

/**
 * Markdown has no spans, so a spanning cell is padded with empty cells to keep the columns aligned.
 */
export function tableToMarkdown(table: Element, renderCell: (cell: Element) => string): string {
  const rows = [...table.querySelectorAll("tr")];
  /** For each column, this holds the first row that is not covered by a `rowspan` from above. */
  const firstFreeRow: number[] = [];
  const grid = rows.map((row, rowIndex) => {
    const cells: string[] = [];
    for (const cell of row.querySelectorAll("td, th")) {
      while ((firstFreeRow[cells.length] ?? 0) > rowIndex) cells.push("");
      const width = Math.min(readSpan(cell, "colspan"), MAX_COLUMN_SPAN);
      for (let column = 0; column < width; column += 1) {
        firstFreeRow[cells.length] = rowIndex + readSpan(cell, "rowspan");
        cells.push(column === 0 ? renderCell(cell) : "");
      }
      checkLength(firstFreeRow.length * rows.length * " | ".length);
    }
    return cells;
  });

  const filled = grid.filter((cells) => cells.some(Boolean));
  const width = filled.reduce((max, cells) => Math.max(max, cells.findLastIndex(Boolean) + 1), 0);
  const [header, ...body] = filled.map((cells) =>
    Array.from({ length: width }, (_, column) => cells[column] ?? ""),
  );
  return header ? markdownTable(header, body) : "";
}

function readSpan(cell: Element, attribute: string): number {
  return Math.max(Number.parseInt(cell.getAttribute(attribute) ?? "", 10) || 1, 1);
}
