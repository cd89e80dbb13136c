export { decodeText, encodingOf } from "./decode.ts";
export { formatBytes, markdownTable, sliceText } from "./format.ts";
