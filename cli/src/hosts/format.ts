import type { JsonObject } from "@org/mcp-shared/json";

export type Path = Array<string | number>;
export type Range = [start: number, end: number];

/**
 * A syntax of config files. Edits are made in the text, so that every other byte stays the same.
 */
export interface Format {
  /** Throws a `SyntaxError` that names the line. */
  parse(text: string): JsonObject;
  /** Finds the position in the text of the value at `path`. */
  locate(text: string, path: Path): Range | undefined;
  /** Adds the member `name` to the table `key`, and creates that table if the file has none. */
  add(text: string, key: string, name: string, entry: JsonObject): string;
}

export function detectLineBreak(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function splice(text: string, [start, end]: Range, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
