export { decodeText, isEnoughToGuess, looksWestern } from "./decode.ts";
export { formatBytes, markdownTable, sliceText } from "./format.ts";
