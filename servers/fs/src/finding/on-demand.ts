// All that the searches and documents load at first use. With an `import()` for each part, the
// bundler would split what they share with start-up into many files, and each file slows the start.
export { findFiles, findLines } from "../grep/find.ts";
export { Indexer } from "../ranked/indexer.ts";
export { searchPassages } from "../ranked/search.ts";
export { survey } from "../stats/survey.ts";
export { Extractor } from "../text/extractor.ts";
