export type { Note } from "./cells/sheet.ts";
export { readDataFile } from "./data-file.ts";
export type { TypedTable } from "./inference/typed-table.ts";
