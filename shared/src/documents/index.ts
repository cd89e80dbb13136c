export { htmlLines } from "./html.ts";
export type { Line, Place } from "./line.ts";
export { readDocument } from "./read.ts";
