import { ToolError } from "@org/mcp-shared";
import { type Hit, queryTermsOf, rank, termsOf } from "@org/mcp-shared/ranking";
import { placesToSearch } from "../finding/scope.ts";
import { Skipped } from "../finding/skipped.ts";
import { walkFiles } from "../finding/walk.ts";
import { CLUTTER, type Entry } from "../folders/entries.ts";
import { isInside } from "../sandbox/paths.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { type IndexedText, passageAt } from "./indexed.ts";
import type { Indexer, Update } from "./indexer.ts";
import type { Version } from "./store.ts";

const MAX_FILES = 200_000;

export interface Request extends Omit<Update, "files"> {
  query: string;
  path: string | undefined;
  limit: number;
}

interface Result {
  path: string;
  text: string;
  line: number;
  page?: number | undefined;
  sheet?: string | undefined;
  row?: number | undefined;
  assumedEncoding?: string | undefined;
  score: number;
}

export interface Answer {
  results: Result[];
  /** How many files were searched, and how many there was no time to index. */
  searched: number;
  pending: number;
  skipped: Skipped;
}

/** Lists the files anew each time, so only what exists and may be seen now is ever ranked. */
export async function searchPassages(
  sandbox: Sandbox,
  indexer: Indexer,
  { query, path, limit, ...update }: Request,
): Promise<Answer> {
  const terms = queryTermsOf(query);
  if (terms.length === 0) {
    throw new ToolError("invalid_arguments", "The query has no words.", {
      hint: "Give some words, or use grep to find symbols.",
    });
  }
  const skipped = new Skipped();
  const { files, tops } = await listFiles(sandbox, path, skipped, update.signal);
  indexer.store.forgetWhere((file) => !files.has(file) && tops.some((top) => isInside(file, top)));
  const known = await indexer.update({ ...update, files });
  // A root may have been withdrawn meanwhile.
  for (const top of tops) await sandbox.reading(top, () => undefined);

  const texts: Array<IndexedText & { path: string }> = [];
  for (const path of files.keys()) {
    const { text, problem } = known.get(path) ?? {};
    if (text) texts.push({ path, uses: text.uses, lengths: text.lengths, records: text.records });
    if (problem) skipped.add(path, problem);
  }
  const results = rank(texts, terms, limit).flatMap((hit) => resultOf(hit, terms));
  return { results, searched: texts.length, pending: files.size - known.size, skipped };
}

async function listFiles(
  sandbox: Sandbox,
  requested: string | undefined,
  skipped: Skipped,
  signal: AbortSignal,
): Promise<{ files: Map<string, Version>; tops: string[] }> {
  const files = new Map<string, Version>();
  const wants = ({ kind, name }: Entry): boolean => kind === "file" || !CLUTTER.includes(name);
  const visit = ({ path }: Entry, { ino, size, mtimeMs, ctimeMs }: Version): void => {
    if (files.set(path, { ino, size, mtimeMs, ctimeMs }).size <= MAX_FILES) return;
    throw new ToolError("too_large", `There are more than ${MAX_FILES} files to search.`, {
      hint: "Give a smaller folder as path, or use grep.",
    });
  };
  const tops: string[] = [];
  for (const place of await placesToSearch(sandbox, requested)) {
    await sandbox.reading(place, (top) => {
      tops.push(top);
      return walkFiles(sandbox, top, { wants, visit, skipped }, signal);
    });
  }
  return { files, tops };
}

/** Points at the passage's line with the most terms. With none, only a hash had matched. */
function resultOf(
  { group, position, score }: Hit<IndexedText & { path: string }>,
  terms: string[],
): Result[] {
  const { lines, ...passage } = passageAt(group, position);
  const counts = passage.text.split("\n").map((text) => {
    const present = new Set(termsOf(text));
    return terms.filter((term) => present.has(term)).length;
  });
  const most = Math.max(...counts);
  const line = lines[counts.indexOf(most)];
  if (most === 0 || line === undefined) return [];
  return [{ path: group.path, ...passage, line, score: Number(score.toPrecision(3)) }];
}
