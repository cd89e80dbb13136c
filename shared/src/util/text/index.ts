export { decodeText, isEnoughToGuess, looksWestern } from "./decode.ts";
export { formatBytes, markdownTable, oneLine, sliceText } from "./format.ts";
