// Reads a unified diff. The library parses it, after the line counts of its hunks have been mended.
import { messageOf, ToolError } from "@org/mcp-shared";
import type { StructuredPatch, StructuredPatchHunk } from "diff";

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const HUNK_LINE = /^([ +\\-]|$)/;
/** The start of each commit in the output of `git format-patch` or `git log -p`. */
const COMMIT_START = /^(From|commit) [0-9a-f]{40}/;
const UNPREFIXED_HEADER = /^diff --git ([^"].{0,4096}) \1$/;
const FORMAT_HINT =
  'Give a unified diff: "--- a/FILE", "+++ b/FILE", then hunks that begin with "@@ -LINE,COUNT +LINE,COUNT @@". Each line of a hunk begins with a space, "-" or "+".';

export interface Hunk extends StructuredPatchHunk {
  /** `counts` means that the header's counts were wrong, and `missing` that it had no numbers. */
  headerFault: "counts" | "missing" | undefined;
}

export interface FilePatch extends StructuredPatch {
  hunks: Hunk[];
  /** Set for the output of `git diff --no-prefix`, in which `a/` is a real folder. */
  isUnprefixed: boolean;
}

export interface Patch {
  /** The files in the order in which they have to be changed. */
  files: FilePatch[];
  /** What was mended or left out. */
  notes: string[];
}

export async function parse(text: string): Promise<Patch> {
  const { parsePatch } = await import("diff");
  // A patch that was saved with CRLF has a carriage return after its headers too.
  const lines = text.split(/^(@@|diff ).*\r\n/m.test(text) ? /\r?\n/ : "\n");
  if (lines.at(-1) === "") lines.pop();
  const { mended, faults, notes } = mendHunks(lines);
  let parsed: StructuredPatch[];
  try {
    parsed = parsePatch(`${mended.join("\n")}\n`);
  } catch (error) {
    throw invalidPatch(`${messageOf(error)}.`);
  }
  const isUnprefixed = lines.some((line) => UNPREFIXED_HEADER.test(line));
  const nextFault = faults.values();
  const files = parsed
    .filter(
      ({ hunks, isGit, oldFileName }) => hunks.length > 0 || isGit || oldFileName !== undefined,
    )
    .map((file) => ({
      ...file,
      isUnprefixed: isUnprefixed && file.hunks.length > 0,
      hunks: file.hunks.map((hunk) => ({ ...hunk, headerFault: nextFault.next().value })),
    }));
  if (files.length === 0) throw invalidPatch("It has no file header and no hunk.");
  const recounted = faults.filter((fault) => fault === "counts").length;
  if (recounted > 0) {
    notes.push(`Hunk headers with wrong line counts, which were ignored: ${recounted}.`);
  }
  // Within one commit, a copy is made from its source as it was before the commit.
  if (lines.filter((line) => COMMIT_START.test(line)).length < 2) {
    files.sort((a, b) => Number(b.isCopy ?? false) - Number(a.isCopy ?? false));
  }
  return { files, notes };
}

/**
 * Gives each hunk the counts of the lines that follow its header. The library skips what it does
 * not know, so every line outside a hunk that stands for a change is refused or noted here.
 */
function mendHunks(lines: string[]): {
  mended: string[];
  faults: Array<Hunk["headerFault"]>;
  notes: string[];
} {
  const mended: string[] = [];
  const faults: Array<Hunk["headerFault"]> = [];
  const notes: string[] = [];
  let isInMessage = false;
  let hunkEnd: number | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (COMMIT_START.test(line) || (line === "-- " && at === hunkEnd)) isInMessage = true;
    if (line.startsWith("diff ") || (hunkEnd !== undefined && startsFile(lines, at))) {
      isInMessage = false;
      hunkEnd = undefined;
    }
    if (isInMessage) continue;
    if (/^@@(\s|$)/.test(line)) {
      const { header, end, fault } = measureHunk(lines, at);
      mended.push(header);
      for (const hunkLine of lines.slice(at + 1, end)) mended.push(hunkLine);
      faults.push(fault);
      hunkEnd = end;
      at = end - 1;
      continue;
    }
    if (/^(Binary files .* differ|GIT binary patch)$/.test(line)) {
      const name = line.startsWith("GIT")
        ? mended.findLast((each) => each.startsWith("diff "))
        : line;
      throw new ToolError("unsupported", `The patch changes a binary file: ${name}`, {
        hint: "Leave that file out of the patch.",
      });
    }
    if (/^(@@@|\*\*\* )/.test(line)) {
      throw invalidPatch(`Line ${at + 1} is of another format: ${line}`);
    }
    if (hunkEnd !== undefined && /^[+-]/.test(line)) {
      throw invalidPatch(`Line ${hunkEnd + 1} interrupts a hunk: ${lines[hunkEnd]}`);
    }
    if (line.startsWith("Only in ")) notes.push(`Not applied: "${line}".`);
    // Without prefixes, the library finds no name for an empty file or a change of mode.
    if (hunkEnd === undefined) mended.push(line.replace(UNPREFIXED_HEADER, "diff --git a/$1 b/$1"));
  }
  return { mended, faults, notes };
}

/** Finds the end of the hunk whose header is at `start`, and makes the header that fits it. */
function measureHunk(
  lines: string[],
  start: number,
): { header: string; end: number; fault: Hunk["headerFault"] } {
  const header = lines[start] ?? "";
  const [, oldStart, oldCount = "1", newStart, newCount = "1"] = HUNK_HEADER.exec(header) ?? [];
  const counts = { old: 0, new: 0 };
  let last = { ...counts, end: start + 1 };
  let declaredEnd: number | undefined;
  for (let at = start + 1; at < lines.length && !startsFile(lines, at, true); at++) {
    const line = lines[at] ?? "";
    if (!HUNK_LINE.test(line)) break;
    // `git format-patch` puts its signature after the last hunk.
    if (line === "-- " && at === declaredEnd && /^\d/.test(lines[at + 1] ?? "")) break;
    if (!/^[+\\]/.test(line)) counts.old += 1;
    if (!/^[-\\]/.test(line)) counts.new += 1;
    if (counts.old === Number(oldCount) && counts.new === Number(newCount)) declaredEnd = at + 1;
    // An empty line is context that has lost its space, unless it only follows the hunk.
    if (line !== "") last = { ...counts, end: at + 1 };
  }
  if (last.end === start + 1) throw invalidPatch(`The hunk at line ${start + 1} has no lines.`);
  if (oldStart !== undefined && declaredEnd !== undefined && declaredEnd >= last.end) {
    return { header, end: declaredEnd, fault: undefined };
  }
  return {
    header: `@@ -${oldStart ?? 0},${last.old} +${newStart ?? 0},${last.new} @@`,
    end: last.end,
    fault: oldStart === undefined ? "missing" : "counts",
  };
}

/** Inside a hunk, two such lines may be a removed and an added line, unless a hunk follows them. */
function startsFile(lines: string[], at: number, isInHunk = false): boolean {
  const [oldHeader = "", newHeader = "", next = ""] = lines.slice(at, at + 3);
  if (!oldHeader.startsWith("--- ") || !newHeader.startsWith("+++ ")) return false;
  return !isInHunk || next.startsWith("@@") || newHeader === "+++ /dev/null";
}

export function invalidPatch(cause: string): ToolError {
  return new ToolError("invalid_arguments", `The patch cannot be read. ${cause}`, {
    hint: FORMAT_HINT,
  });
}
