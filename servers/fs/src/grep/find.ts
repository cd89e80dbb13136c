import { Leaders, type Ranked } from "./leaders.ts";
import { countParser, type FileListener, LineParser, type PrintedLine } from "./output.ts";
import { type Search, searchPlaces } from "./target.ts";

/** Up to here, the matches before a page are held and dropped. Past it, a first pass counts them. */
const MAX_HELD_OFFSET = 1000;

export interface Range {
  offset: number;
  limit: number;
}

export interface Match {
  path: string;
  line: number;
  text: string;
  before?: string[];
  after?: string[];
}

export interface FileCounts {
  /** The page, and one more if there is more. */
  files: Array<{ path: string; count: number }>;
  totals: { files: number; matches: number };
}

/** The files that match. With `firstOnly`, each is read only up to its first match. */
export async function findFiles(
  search: Search,
  { offset, limit }: Range,
  firstOnly: boolean,
): Promise<FileCounts> {
  const leaders = new Leaders<Ranked & { path: string; matches: number }>(offset + limit + 1);
  const totals = { files: 0, matches: 0 };
  await searchPlaces(search, ["--count", ...(firstOnly ? ["--max-count=1"] : [])], (names) => ({
    write: countParser((name, matches) => {
      const path = names.pathOf(name);
      if (!path) return;
      totals.files += 1;
      totals.matches += matches;
      leaders.add({ key: names.keyOf(name), count: 1, path, matches });
    }),
  }));
  const files = leaders.inOrder().slice(offset);
  return { files: files.map(({ path, matches }) => ({ path, count: matches })), totals };
}

/** A page of matching lines, and one more if there is more. */
export async function findLines(
  search: Search,
  { offset, limit }: Range,
  context: number,
): Promise<Match[]> {
  const isDeep = offset > MAX_HELD_OFFSET;
  const start = isDeep ? await locateMatch(search, offset) : { key: "", passed: 0 };
  if (!start) return [];
  const held = isDeep ? 0 : offset;
  const wanted = held + limit + 1;
  const leaders = new Leaders<Ranked & { matches: Match[] }>(wanted);
  await eachFile(search, { maxCount: start.passed + wanted, context }, leaders, (key, path) => {
    if (key < start.key) return undefined;
    const range = { offset: key === start.key ? start.passed : 0, limit: wanted };
    const matches: Match[] = [];
    return {
      line: matchCollector(path, range, context, matches),
      end: () => leaders.add({ key, count: matches.length, matches }),
    };
  });
  return leaders
    .inOrder()
    .flatMap(({ matches }) => matches)
    .slice(held, wanted);
}

/** The file that holds the match at `offset`, and how many of its matches come before. */
async function locateMatch(
  search: Search,
  offset: number,
): Promise<{ key: string; passed: number } | undefined> {
  const leaders = new Leaders<Ranked>(offset + 1);
  // `--count` would be quicker, but it leaves out a file that turns out binary after some matches.
  await eachFile(search, { maxCount: offset + 1, context: 0 }, leaders, (key) => {
    let count = 0;
    return { line: () => count++, end: () => leaders.add({ key, count }) };
  });
  let passed = offset;
  for (const { key, count } of leaders.inOrder()) {
    if (passed < count) return { key, passed };
    passed -= count;
  }
  return undefined;
}

function eachFile(
  search: Search,
  { maxCount, context }: { maxCount: number; context: number },
  leaders: Pick<Leaders<Ranked>, "admits">,
  open: (key: string, path: string) => FileListener | undefined,
): Promise<void> {
  const flags = [
    ...["--heading", "--line-number", "--column", "--no-context-separator"],
    ...[`--max-count=${maxCount}`, `--context=${context}`],
  ];
  return searchPlaces(
    search,
    flags,
    (names) =>
      new LineParser((name) => {
        const key = names.keyOf(name);
        const path = leaders.admits(key) && names.pathOf(name);
        return path ? open(key, path) : undefined;
      }),
  );
}

/** Adds one file's matches within `range` to `matches`, each with all its neighbouring lines. */
function matchCollector(
  path: string,
  { offset, limit }: Range,
  context: number,
  matches: Match[],
): (line: PrintedLine) => void {
  const recent: string[] = [];
  let seen = 0;
  return ({ number, isMatch, text: decode }) => {
    const isKept = isMatch && seen++ >= offset && matches.length < limit;
    if (context === 0) {
      if (isKept) matches.push({ path, line: number, text: decode() });
      return;
    }
    const text = decode();
    for (const { line, after } of matches.slice(-context)) {
      if (number - line <= context) after?.push(text);
    }
    if (isKept) matches.push({ path, line: number, text, before: [...recent], after: [] });
    if (recent.push(text) > context) recent.shift();
  };
}
