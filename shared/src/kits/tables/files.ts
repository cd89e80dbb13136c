export { readDataFile } from "./data-file.ts";
export type { Note } from "./sheet.ts";
export type { TypedTable } from "./typed-table.ts";
