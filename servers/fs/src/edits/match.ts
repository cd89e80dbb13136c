import { nearest, ToolError } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";

const MAX_REPLACEMENTS = 100_000;
const MAX_LINES_NAMED = 20;
const MAX_LINES_COMPARED = 50_000;
const QUOTED_LENGTH = 200;
const STARTS_NAME = /^[\p{L}\p{N}\p{M}_$]/u;
const ENDS_NAME = /[\p{L}\p{N}\p{M}_$]$/u;

export interface Edit {
  oldText: string;
  newText: string;
  replaceAll?: boolean | undefined;
  wholeWord?: boolean | undefined;
  /** For an edit of many files: one without the exact text is left as it is. */
  mayMiss?: boolean;
}

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** Where an edit applies, in ascending order. All line breaks are `\n`. */
export function findReplacements(text: string, edit: Edit): Replacement[] {
  const { oldText, newText, replaceAll, wholeWord, mayMiss } = edit;
  const isWanted = (at: number): boolean =>
    !wholeWord || !(isInName(text, at) || isInName(text, at + oldText.length));
  const exact = indexesOf(oldText, text, replaceAll ? oldText.length : 1, isWanted);
  if (exact.length === 0 && mayMiss) return [];
  if (exact.length === 0 && wholeWord && text.includes(oldText)) {
    throw new ToolError("not_found", `This occurs only inside longer words:\n${oldText}`, {
      hint: "Nothing was changed. Give the whole word, or leave out wholeWord.",
    });
  }
  const found =
    exact.length > 0
      ? exact.map((start) => ({ start, end: start + oldText.length, text: newText }))
      : looseReplacements(text, edit);
  if (found.length === 0) throw miss(text, oldText);
  if (found.length > 1 && !replaceAll) throw ambiguity(text, found, oldText);
  if (found.length <= MAX_REPLACEMENTS) return found;
  throw new ToolError("too_large", `One edit may replace ${MAX_REPLACEMENTS} places at most.`, {
    hint: "Give a longer oldText, or use write_file.",
  });
}

function indexesOf(
  part: string,
  text: string,
  step: number,
  isWanted: (at: number) => boolean = (): boolean => true,
): number[] {
  const indexes: number[] = [];
  let at = text.indexOf(part);
  while (at >= 0 && indexes.length <= MAX_REPLACEMENTS) {
    const counts = isWanted(at);
    if (counts) indexes.push(at);
    at = text.indexOf(part, at + (counts ? step : 1));
  }
  return indexes;
}

/** Whether one name runs on across `at`. A letter may take two UTF-16 units. */
function isInName(text: string, at: number): boolean {
  return (
    ENDS_NAME.test(text.slice(Math.max(at - 2, 0), at)) && STARTS_NAME.test(text.slice(at, at + 2))
  );
}

/** Matches whole lines, whatever their Unicode form and the space around them. */
function looseReplacements(text: string, { oldText, newText, replaceAll }: Edit): Replacement[] {
  if (oldText.trim() === "") return [];
  const takesBreak = oldText.endsWith("\n");
  const oldLines = (takesBreak ? oldText.slice(0, -1) : oldText).split("\n");
  const markLength = text.startsWith("\ufeff") ? 1 : 0;
  const lines = text.slice(markLength).split("\n");
  const folded = lines.map(fold);
  const wanted = `\n${oldLines.map(fold).join("\n")}\n`;

  let [line, start, foldedStart] = [0, markLength, 0];
  return indexesOf(wanted, `\n${folded.join("\n")}\n`, replaceAll ? wanted.length - 1 : 1).map(
    (at) => {
      for (; foldedStart < at; line++) {
        foldedStart += (folded[line]?.length ?? 0) + 1;
        start += (lines[line]?.length ?? 0) + 1;
      }
      const matched = lines.slice(line, line + oldLines.length);
      const end = start + matched.join("\n").length;
      const replacement = reindent(newText, oldLines, matched);
      if (takesBreak && end < text.length) return { start, end: end + 1, text: replacement };
      return { start, end, text: takesBreak ? replacement.replace(/\n$/, "") : replacement };
    },
  );
}

function fold(line: string): string {
  return line.trim().normalize("NFC");
}

/** Carries the file's indentation over to `newText`. A line that the edit repeats stays as it is. */
function reindent(newText: string, oldLines: string[], fileLines: string[]): string {
  const indentOf = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";
  const pairs = oldLines
    .map((old, index) => ({ old, actual: fileLines[index] ?? old }))
    .filter(({ old }) => old.trim() !== "")
    .reverse();
  const repeated = new Map(pairs.map(({ old, actual }) => [old, actual]));
  const indents = new Map(pairs.map(({ old, actual }) => [indentOf(old), indentOf(actual)]));
  const deepestFirst = [...indents].sort(([a], [b]) => b.length - a.length);

  const reindentLine = (line: string, index: number): string => {
    if (line === oldLines[index]) return fileLines[index] ?? line;
    const [from = "", to = ""] = deepestFirst.find(([indent]) => line.startsWith(indent)) ?? [];
    return repeated.get(line) ?? (line === "" ? line : to + line.slice(from.length));
  };
  return newText.split("\n").map(reindentLine).join("\n");
}

function miss(text: string, oldText: string): ToolError {
  const lines = text
    .split("\n", MAX_LINES_COMPARED)
    .map((line) => sliceText(line.trim(), QUOTED_LENGTH));
  const known = new Set(lines);
  const wanted = oldText
    .split("\n")
    .map((line) => sliceText(line.trim(), QUOTED_LENGTH))
    .filter(Boolean);
  const closest = nearest(wanted.find((line) => !known.has(line)) ?? wanted[0] ?? "", known);
  const lead = closest
    ? `The nearest text is on line ${lines.indexOf(closest) + 1}: ${closest}\n`
    : "";
  return new ToolError("not_found", `Could not find exact match for edit:\n${oldText}`, {
    hint: `${lead}Nothing was changed. Read the file, and copy oldText from it.`,
  });
}

function ambiguity(text: string, found: Replacement[], oldText: string): ToolError {
  let [line, reached] = [1, 0];
  const lines = found.slice(0, MAX_LINES_NAMED).map(({ start }) => {
    for (; reached < start; reached++) if (text[reached] === "\n") line += 1;
    return line;
  });
  const places = lines.join(", ") + (found.length > lines.length ? " and more" : "");
  return new ToolError(
    "invalid_arguments",
    `The edit is ambiguous. Its oldText matches on lines ${places}:\n${oldText}`,
    {
      hint: "Nothing was changed. Add surrounding lines to oldText, or set replaceAll on the edit.",
      details: { lines },
    },
  );
}
