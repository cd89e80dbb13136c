import { ToolError } from "../../util/errors.ts";
import { sliceText } from "../../util/text/format.ts";
import type { Table } from "./table.ts";

export interface Cell {
  line: number;
  text: string;
}

export interface Column {
  /** The file and the heading, for messages. */
  file: string;
  name: string;
  cells: Cell[];
}

const QUOTED_LENGTH = 60;
const NO_VALUE = /^(|[-–—]+|null|none|nan|n\/?a|#(n\/a|(div\/0|value|ref|num|null)!|name\?))$/i;

export function columnOf({ file, header, rows }: Table, index: number): Column {
  return {
    file,
    name: header.cells[index]?.trim() ?? "",
    cells: rows.map(({ line, cells }) => ({ line, text: cells[index]?.trim() ?? "" })),
  };
}

/** Whether `text` is one of the ways in which programs write "no value". */
export function isMissing(text: string): boolean {
  return NO_VALUE.test(text);
}

/** Turns the full-width digits and signs of East Asian keyboards into plain ones. */
export function narrow(text: string): string {
  return text.replace(/[！-～]/g, (character) => character.normalize("NFKC"));
}

/** The error for a file that cannot be read without a guess. */
export function unreadable(place: string, fault: string, hint: string): ToolError {
  return new ToolError("unsupported", `${place}: ${fault}.`, { hint });
}

export function badCell(column: Column, cell: Cell, fault: string, hint: string): ToolError {
  const place = `${column.file}, line ${cell.line}, column ${quote(column.name)}`;
  return unreadable(place, `${quote(cell.text)} ${fault}`, hint);
}

export function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${sliceText(text, QUOTED_LENGTH)}…` : text);
}
