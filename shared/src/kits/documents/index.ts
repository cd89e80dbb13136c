export type { Line } from "./content/line.ts";
export { htmlLines } from "./formats/html.ts";
export { readDocument } from "./read.ts";
