export type { Line, ReadOptions } from "./content/line.ts";
export { htmlLines } from "./formats/html.ts";
export { readDocument } from "./read.ts";
