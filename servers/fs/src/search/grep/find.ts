import { decodeMatches, type Match } from "./decode.ts";
import {
  countParser,
  type FileListener,
  LineParser,
  type PrintedLine,
  type RawLine,
} from "./output.ts";
import { type Search, searchEachPath } from "./search-paths.ts";
import { type Ranked, TopK } from "./top-k.ts";

/**
 * Up to this offset, the matches before a page are collected and then dropped. For a larger offset,
 * a first pass only counts them.
 */
const MAX_HELD_OFFSET = 1000;

export interface Range {
  offset: number;
  limit: number;
}

export interface FileCounts {
  /** The files of the page, and one extra file if another page follows. */
  files: Array<{ path: string; count: number }>;
  totals: { files: number; matches: number };
}

/** Finds the files that match. With `firstOnly`, each file is read only up to its first match. */
export async function findFiles(
  search: Search,
  { offset, limit }: Range,
  firstOnly: boolean,
): Promise<FileCounts> {
  const firstFiles = new TopK<Ranked & { path: string; matches: number }>(offset + limit + 1);
  const totals = { files: 0, matches: 0 };
  await searchEachPath(search, ["--count", ...(firstOnly ? ["--max-count=1"] : [])], (names) => ({
    write: countParser((name, matches) => {
      const path = names.toPath(name);
      if (!path) return;
      totals.files += 1;
      totals.matches += matches;
      firstFiles.add({ key: names.toKey(name), count: 1, path, matches });
    }),
  }));
  const files = firstFiles.sorted().slice(offset);
  return { files: files.map(({ path, matches }) => ({ path, count: matches })), totals };
}

/** Finds a page of matching lines, and one extra line if another page follows. */
export async function findLines(
  search: Search,
  { offset, limit }: Range,
  context: number,
): Promise<Match[]> {
  const isDeep = offset > MAX_HELD_OFFSET;
  const start = isDeep ? await locateMatch(search, offset) : { key: "", skip: 0 };
  if (!start) return [];
  const held = isDeep ? 0 : offset;
  const wanted = held + limit + 1;
  const firstFiles = new TopK<Ranked & { matches: Array<Match<RawLine>> }>(wanted);
  await searchLines(search, { maxCount: start.skip + wanted, context }, firstFiles, (key, path) => {
    if (key < start.key) return undefined;
    const range = { offset: key === start.key ? start.skip : 0, limit: wanted };
    const matches: Array<Match<RawLine>> = [];
    return {
      line: matchCollector(path, range, context, matches),
      end: () => firstFiles.add({ key, count: matches.length, matches }),
    };
  });
  const found = firstFiles.sorted().flatMap(({ matches }) => matches);
  return decodeMatches(search.sandbox, found.slice(held, wanted));
}

/**
 * Finds the file that holds the match at `offset`, and how many of the file's matches come before.
 */
async function locateMatch(
  search: Search,
  offset: number,
): Promise<{ key: string; skip: number } | undefined> {
  const firstFiles = new TopK<Ranked>(offset + 1);
  // `--count` would be quicker, but it leaves out a file that turns out to be binary after some
  // matches.
  await searchLines(search, { maxCount: offset + 1, context: 0 }, firstFiles, (key) => {
    let count = 0;
    return { line: () => count++, end: () => firstFiles.add({ key, count }) };
  });
  let skip = offset;
  for (const { key, count } of firstFiles.sorted()) {
    if (skip < count) return { key, skip };
    skip -= count;
  }
  return undefined;
}

function searchLines(
  search: Search,
  { maxCount, context }: { maxCount: number; context: number },
  firstFiles: Pick<TopK<Ranked>, "accepts">,
  open: (key: string, path: string) => FileListener | undefined,
): Promise<void> {
  const flags = [
    ...["--heading", "--line-number", "--column", "--no-context-separator"],
    ...[`--max-count=${maxCount}`, `--context=${context}`],
  ];
  return searchEachPath(
    search,
    flags,
    (names) =>
      new LineParser((name) => {
        const key = names.toKey(name);
        const path = firstFiles.accepts(key) && names.toPath(name);
        return path ? open(key, path) : undefined;
      }),
  );
}

/**
 * Returns a listener that adds one file's matches within a range to `matches`, each with its
 * context lines.
 */
function matchCollector(
  path: string,
  { offset, limit }: Range,
  context: number,
  matches: Array<Match<RawLine>>,
): (line: PrintedLine) => void {
  const recent: RawLine[] = [];
  let seen = 0;
  return ({ number, isMatch, read }) => {
    const isOnPage = isMatch && seen++ >= offset && matches.length < limit;
    if (context === 0) {
      if (isOnPage) matches.push({ path, line: number, text: read() });
      return;
    }
    const text = read();
    for (const { line, after } of matches.slice(-context)) {
      if (number - line <= context) after?.push(text);
    }
    if (isOnPage) matches.push({ path, line: number, text, before: [...recent], after: [] });
    if (recent.push(text) > context) recent.shift();
  };
}
