import type { JsonObject } from "@org/mcp-shared/json";

export type Path = Array<string | number>;
export type Range = [start: number, end: number];

/** A syntax of config files. Text is changed in place, so that all the rest stays to the byte. */
export interface Format {
  /** Throws a `SyntaxError` that names the line. */
  parse(text: string): JsonObject;
  /** Where the value at `path` is written. */
  locate(text: string, path: Path): Range | undefined;
  /** Adds the member `name` to the table `key`, and that table to the file if need be. */
  add(text: string, key: string, name: string, entry: JsonObject): string;
}

export function lineBreakOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

export function splice(text: string, [start, end]: Range, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
