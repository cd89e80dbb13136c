export { type Hit, type InvertedIndex, indexTexts, rank, type TermIndex } from "./bm25.ts";
export { passagesOf } from "./passages.ts";
export { queryTermsOf, termsOf } from "./terms.ts";
