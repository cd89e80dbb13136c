import { nearest, ToolError } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";
import { convertToTabs, needsTabs, reindent } from "./indentation.ts";

const MAX_REPLACEMENTS = 100_000;
const MAX_LINES_NAMED = 20;
const MAX_LINES_COMPARED = 50_000;
const QUOTED_LENGTH = 200;
const IDENTIFIER_START = /^[\p{L}\p{N}\p{M}_$]/u;
const IDENTIFIER_END = /[\p{L}\p{N}\p{M}_$]$/u;

export interface Edit {
  oldText: string;
  newText: string;
  replaceAll?: boolean | undefined;
  wholeWord?: boolean | undefined;
  /** If true, a file without the exact text is left unchanged. An edit of many files sets this. */
  optional?: boolean;
}

export interface Replacement {
  start: number;
  end: number;
  text: string;
}

/** Finds the places that an edit replaces, in ascending order. All line breaks must be `\n`. */
export function findReplacements(text: string, edit: Edit): Replacement[] {
  const { oldText, newText, replaceAll, wholeWord, optional } = edit;
  const isWanted = (at: number): boolean =>
    !wholeWord || !(isInsideIdentifier(text, at) || isInsideIdentifier(text, at + oldText.length));
  const exact = findAll(oldText, text, replaceAll ? oldText.length : 1, isWanted);
  if (exact.length === 0 && optional) return [];
  if (exact.length === 0 && wholeWord && text.includes(oldText)) {
    throw new ToolError("not_found", `This occurs only inside longer words:\n${oldText}`, {
      hint: "Nothing was changed. Give the whole word, or leave out wholeWord.",
    });
  }
  const wantsTabs = needsTabs(text, oldText, newText);
  const found =
    exact.length > 0
      ? exact.map((start) => ({ start, end: start + oldText.length, text: newText }))
      : fuzzyReplacements(text, edit, wantsTabs);
  if (found.length === 0) throw noMatchError(text, oldText);
  if (found.length > 1 && !replaceAll) throw ambiguousMatchError(text, found, oldText);
  if (found.length <= MAX_REPLACEMENTS) {
    return wantsTabs && exact.length > 0 ? found.map((each) => withTabs(text, each)) : found;
  }
  throw new ToolError("too_large", `One edit may replace ${MAX_REPLACEMENTS} places at most.`, {
    hint: "Give a longer oldText, or use write_file.",
  });
}

function findAll(
  part: string,
  text: string,
  step: number,
  isWanted: (at: number) => boolean = (): boolean => true,
): number[] {
  const indexes: number[] = [];
  let at = text.indexOf(part);
  while (at >= 0 && indexes.length <= MAX_REPLACEMENTS) {
    const isMatch = isWanted(at);
    if (isMatch) indexes.push(at);
    at = text.indexOf(part, at + (isMatch ? step : 1));
  }
  return indexes;
}

/**
 * Whether `at` lies inside an identifier. Two UTF-16 units are tested on each side, because a
 * letter may take two.
 */
function isInsideIdentifier(text: string, at: number): boolean {
  return (
    IDENTIFIER_END.test(text.slice(Math.max(at - 2, 0), at)) &&
    IDENTIFIER_START.test(text.slice(at, at + 2))
  );
}

/** Indents the new text of an exact match with tabs. The match may begin inside a line. */
function withTabs(text: string, { start, end, text: newText }: Replacement): Replacement {
  const lineStart = start === 0 ? 0 : text.lastIndexOf("\n", start - 1) + 1;
  const lead = text.slice(lineStart, start);
  const fileLines = text.slice(lineStart, end).split("\n");
  const [first = "", ...rest] = newText.split("\n");
  // A first line with its own indentation replaces the tabs before the match.
  const isWholeLine = /^\t*$/.test(lead) && first.startsWith("  ");
  const firstLine = isWholeLine ? first : lead + first;
  const { newLines } = convertToTabs({
    oldLines: fileLines,
    newLines: [firstLine, ...rest],
    fileLines,
  });
  return isWholeLine
    ? { start: lineStart, end, text: newLines.join("\n") }
    : { start, end, text: [first, ...newLines.slice(1)].join("\n") };
}

/** Matches whole lines, ignoring their Unicode form and the white space at their ends. */
function fuzzyReplacements(
  text: string,
  { oldText, newText, replaceAll }: Edit,
  wantsTabs: boolean,
): Replacement[] {
  if (oldText.trim() === "") return [];
  const endsWithBreak = oldText.endsWith("\n");
  const oldLines = (endsWithBreak ? oldText.slice(0, -1) : oldText).split("\n");
  const bomLength = text.startsWith("\ufeff") ? 1 : 0;
  const lines = text.slice(bomLength).split("\n");
  const normalized = lines.map(normalizeLine);
  const wanted = `\n${oldLines.map(normalizeLine).join("\n")}\n`;

  let line = 0;
  let start = bomLength;
  let normalizedStart = 0;
  return findAll(wanted, `\n${normalized.join("\n")}\n`, replaceAll ? wanted.length - 1 : 1).map(
    (at) => {
      for (; normalizedStart < at; line++) {
        normalizedStart += (normalized[line]?.length ?? 0) + 1;
        start += (lines[line]?.length ?? 0) + 1;
      }
      const matched = lines.slice(line, line + oldLines.length);
      const end = start + matched.join("\n").length;
      const edit = { oldLines, newLines: newText.split("\n"), fileLines: matched };
      const replacement = reindent(wantsTabs ? convertToTabs(edit) : edit);
      if (endsWithBreak && end < text.length) return { start, end: end + 1, text: replacement };
      return { start, end, text: endsWithBreak ? replacement.replace(/\n$/, "") : replacement };
    },
  );
}

function normalizeLine(line: string): string {
  return line.trim().normalize("NFC");
}

function noMatchError(text: string, oldText: string): ToolError {
  const lines = text
    .split("\n", MAX_LINES_COMPARED)
    .map((line) => sliceText(line.trim(), QUOTED_LENGTH));
  const known = new Set(lines);
  const wanted = oldText
    .split("\n")
    .map((line) => sliceText(line.trim(), QUOTED_LENGTH))
    .filter(Boolean);
  const closest = nearest(wanted.find((line) => !known.has(line)) ?? wanted[0] ?? "", known);
  const suggestion = closest
    ? `The nearest text is on line ${lines.indexOf(closest) + 1}: ${closest}\n`
    : "";
  return new ToolError("not_found", `Could not find exact match for edit:\n${oldText}`, {
    hint: `${suggestion}Nothing was changed. Read the file, and copy oldText from it.`,
  });
}

function ambiguousMatchError(text: string, found: Replacement[], oldText: string): ToolError {
  let line = 1;
  let position = 0;
  const lines = found.slice(0, MAX_LINES_NAMED).map(({ start }) => {
    for (; position < start; position++) if (text[position] === "\n") line += 1;
    return line;
  });
  const lineList = lines.join(", ") + (found.length > lines.length ? " and more" : "");
  return new ToolError(
    "invalid_arguments",
    `The edit is ambiguous. Its oldText matches on lines ${lineList}:\n${oldText}`,
    {
      hint: "Nothing was changed. Add surrounding lines to oldText, or set replaceAll on the edit.",
      details: { lines },
    },
  );
}
