export { htmlLines } from "./html.ts";
export type { Line } from "./line.ts";
export { readDocument } from "./read.ts";
