import type { Cell } from "../sources/engine.ts";

export function countRows(count: number): string {
  return `${count} ${count === 1 ? "row" : "rows"}`;
}

/** Quotes the text that a table would show just like a null, or without its outer spaces. */
export function showCell(value: Cell): string {
  if (value === null) return "NULL";
  const text = String(value);
  return text === "NULL" || text !== text.trim() ? JSON.stringify(text) : text;
}
