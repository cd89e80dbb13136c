// Gives the new text of an edit the indentation of the file.
import { ToolError } from "@org/mcp-shared";

/** The numbers of spaces that may stand for one tab, the most usual first. */
const TAB_WIDTHS = [4, 2, 8, 3];
/** One space is not indentation: it aligns the `*` of a block comment. */
const SPACE_INDENTED = /^\t* {2,}\S/m;
const TAB_INDENTED = /^\t+ ?\S/m;

/** The lines of an edit, and the lines of the file that its old lines matched. */
export interface MatchedLines {
  oldLines: string[];
  newLines: string[];
  fileLines: string[];
}

/** Whether an edit's new text is indented with spaces alone, and the file mostly with tabs. */
export function needsTabs(text: string, oldText: string, newText: string): boolean {
  if (!/^ {2,}\S/m.test(newText) || /^\t/m.test(newText)) return false;
  const countTabbed = (part: string): number => part.match(/^\t+ ?\S/gm)?.length ?? 0;
  // An edit of nothing but indentation, or of every indented line, changes the style on purpose.
  const isReindenting = oldText.replace(/^[ \t]+/gm, "") === newText.replace(/^[ \t]+/gm, "");
  if (isReindenting && TAB_INDENTED.test(oldText)) return false;
  return countTabbed(text) - countTabbed(oldText) > (text.match(/^ {2,}\S/gm)?.length ?? 0);
}

/**
 * Converts the indentation of an edit from spaces to tabs. The edit is left as it is if it replaces
 * lines that the file indents with spaces, such as those of a string with several lines.
 */
export function convertToTabs(edit: MatchedLines): MatchedLines {
  const { oldLines, newLines, fileLines } = edit;
  if (fileLines.some((line) => line.startsWith("  ") && SPACE_INDENTED.test(line))) return edit;
  const repeated = new Set(oldLines);
  const added = newLines.filter((line) => line.trim() !== "" && !repeated.has(line));
  const candidates = TAB_WIDTHS.map((width) => {
    const convert = (line: string): string =>
      line.replace(/^ +/, ({ length }) => "\t".repeat(length / width) + " ".repeat(length % width));
    const converted = {
      oldLines: oldLines.map(convert),
      newLines: newLines.map(convert),
      fileLines,
    };
    const fits = added.every((line) => /^\t*( \*|[^ \t])/.test(convert(line)));
    return { converted, misfit: fits ? measureMisfit(converted) : Number.POSITIVE_INFINITY };
  });
  const [best] = candidates.sort((a, b) => a.misfit - b.misfit);
  if (best && Number.isFinite(best.misfit)) return best.converted;
  throw new ToolError(
    "invalid_arguments",
    "The file is indented with tabs, and the spaces in newText do not make a whole number of tabs.",
    { hint: "Nothing was changed. Indent oldText and newText with tabs." },
  );
}

/**
 * How badly a converted edit fits the file, with the worst faults weighted most. Its old lines should
 * differ from the file's by one constant depth, ideally none. Its new lines should go one level
 * deeper after a line that opens a block, and otherwise stay level or close a block.
 */
function measureMisfit({ oldLines, newLines, fileLines }: MatchedLines): number {
  const depth = (line = ""): number => line.search(/[^\t]|$/);
  const shifts = oldLines.flatMap((line, index) =>
    line.trim() === "" || SPACE_INDENTED.test(fileLines[index] ?? "")
      ? []
      : [depth(fileLines[index]) - depth(line)],
  );
  const lines = newLines.filter((line) => line.trim() !== "");
  const steps = lines.map((line, index) => depth(line) - depth(lines[index - 1] ?? oldLines[0]));
  const surprises = lines.filter((line, index) => {
    const opens = /[{([:]\s*$/.test(lines[index - 1] ?? "");
    const closes = /^\s*[})\]]/.test(line);
    return steps[index] !== Number(opens) - Number(closes);
  });
  const isUneven = new Set(shifts).size > 1;
  const hasJump = steps.some((step) => step > 1);
  const faults = [isUneven, hasJump, shifts.some(Boolean)];
  const weight = faults.reduce((sum, fault) => 2 * sum + Number(fault), 0);
  return weight + surprises.length / (lines.length + 1);
}

/**
 * Shifts the new lines as the old lines had to be shifted to match the file. A line that the edit
 * repeats keeps the file's version.
 */
export function reindent({ oldLines, newLines, fileLines }: MatchedLines): string {
  const indentation = (line: string): string => /^[ \t]*/.exec(line)?.[0] ?? "";
  const pairs = oldLines
    .map((old, index) => ({ old, actual: fileLines[index] ?? old }))
    .filter(({ old }) => old.trim() !== "")
    .reverse();
  const repeated = new Map(pairs.map(({ old, actual }) => [old, actual]));
  const indents = new Map(pairs.map(({ old, actual }) => [indentation(old), indentation(actual)]));
  const deepestFirst = [...indents].sort(([a], [b]) => b.length - a.length);

  const reindentLine = (line: string, index: number): string => {
    if (line === oldLines[index]) return fileLines[index] ?? line;
    const [from = "", to = ""] = deepestFirst.find(([indent]) => line.startsWith(indent)) ?? [];
    return repeated.get(line) ?? (line === "" ? line : to + line.slice(from.length));
  };
  return newLines.map(reindentLine).join("\n");
}
