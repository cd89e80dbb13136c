// The code that searches, documents and archives load at first use, as one chunk. With an `import()` for each
// part, the bundler would split the code that they share with start-up into many files, and each
// file slows the start.

export { ArchiveCache } from "../archives/cache.ts";
export { Extractor } from "../read/documents/extractor.ts";
export { findFiles, findLines } from "./grep/find.ts";
export { Indexer } from "./ranked/indexer.ts";
export { searchPassages } from "./ranked/search.ts";
export { collectStatistics } from "./stats/statistics.ts";
