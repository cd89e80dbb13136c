export { htmlLines } from "./formats/html.ts";
export type { Line } from "./formats/line.ts";
export { readDocument } from "./read.ts";
