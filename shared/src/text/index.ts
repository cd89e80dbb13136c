export { decodeText } from "./decode.ts";
export { formatBytes, markdownTable, sliceText } from "./format.ts";
