// Applies the hunks of one file to its text.
import { nearest, ToolError } from "@org/mcp-shared";
import { sliceText } from "@org/mcp-shared/text";
import type { TimeSlices } from "../../sandbox/time-slices.ts";
import type { Hunk } from "./parse.ts";

const BOM = "\ufeff";
const MAX_LINES_SHOWN = 12;
const MAX_LINES_COMPARED = 50_000;
const MAX_PLACES = 10_000;
const QUOTED_LENGTH = 200;

/** A hunk's lines without their signs. A line keeps the carriage return of a CRLF. */
interface Sides {
  signs: string[];
  oldLines: string[];
  newLines: string[];
  /** Whether the file ends with a line break after the hunk, if the hunk says so. */
  endsWithBreak: boolean | undefined;
}

/** Returns the new text, and a note on each hunk that was not where its header says. */
export async function applyHunks(
  text: string,
  hunks: Hunk[],
  slices: TimeSlices,
): Promise<{ text: string; notes: string[] }> {
  const patchHasBom = hunks.some(({ lines }) => lines.some((line) => line[1] === BOM));
  const bom = text.startsWith(BOM) && !patchHasBom ? BOM : "";
  const file = new FileLines(text.slice(bom.length));
  // Both collections go by the index of a line in the file. New lines come before that line.
  const removed = new Set<number>();
  const inserted = new Map<number, string[]>();
  const notes: string[] = [];
  let { endsWithBreak } = file;
  let offset = 0;
  for (const [index, hunk] of hunks.entries()) {
    if (slices.isExpired) await slices.next();
    const name = `Hunk ${index + 1}`;
    const sides = splitSides(hunk);
    const stated = Math.max(hunk.oldStart - 1, 0);
    const { at, others } = locate(file, sides, hunk, stated + offset, name);
    if (hunk.headerFault !== "missing" && (at !== stated + offset || others > 0)) {
      const choice = others > 0 ? `, the nearest of ${others + 1} places that match` : "";
      notes.push(`${name} was applied at line ${at + 1}, not ${stated + 1}${choice}.`);
    }
    if (hunk.headerFault !== "missing") offset = at - stated;
    endsWithBreak = sides.endsWithBreak ?? endsWithBreak;

    const newLines = withFileEndings(file, sides, at).values();
    const ownInsertions = new Set<number>();
    let line = at;
    for (const sign of sides.signs) {
      const isTaken =
        sign === "-" ? removed.has(line) : inserted.has(line) && !ownInsertions.has(line);
      if (sign !== " " && isTaken) {
        throw hunkError(`${name} changes the same lines as an earlier hunk.`);
      }
      const newLine = sign === "-" ? undefined : newLines.next().value;
      if (sign === "-") removed.add(line);
      if (sign === "+") {
        if (!ownInsertions.has(line)) inserted.set(line, []);
        ownInsertions.add(line);
        inserted.get(line)?.push(newLine ?? "");
      } else line += 1;
    }
  }
  const lines = [...file.lines, undefined].flatMap((line, index) => [
    ...(inserted.get(index) ?? []),
    ...(line === undefined || removed.has(index) ? [] : [line]),
  ]);
  const joined = lines.map((line) => `${line}\n`).join("");
  const lastBreak = file.usesCrlf ? /\r?\n$/ : /\n$/;
  return { text: bom + (endsWithBreak ? joined : joined.replace(lastBreak, "")), notes };
}

/** The lines of a file. They are compared without the carriage return of a CRLF. */
class FileLines {
  readonly lines: string[];
  readonly keys: string[];
  readonly endsWithBreak: boolean;
  readonly usesCrlf: boolean;
  #joined: string | undefined;

  constructor(text: string) {
    this.endsWithBreak = text === "" || text.endsWith("\n");
    this.usesCrlf = text[text.lastIndexOf("\n") - 1] === "\r";
    const lastBreak = this.usesCrlf ? "\r\n" : "\n";
    this.lines = (this.endsWithBreak ? text : text + lastBreak).split("\n").slice(0, -1);
    this.keys = this.lines.map(withoutReturn);
  }

  has(wanted: string[], at: number): boolean {
    if (at < 0 || at + wanted.length > this.keys.length) return false;
    return wanted.every((line, index) => withoutReturn(line) === this.keys[at + index]);
  }

  /** The indexes at which `wanted` starts. */
  findAll(wanted: string[]): number[] {
    this.#joined ??= `\n${this.keys.join("\n")}\n`;
    const joined = this.#joined;
    const block = `\n${wanted.map(withoutReturn).join("\n")}\n`;
    const places: number[] = [];
    let line = 0;
    let lineStart = 0;
    let found = joined.indexOf(block);
    for (; found >= 0 && places.length < MAX_PLACES; found = joined.indexOf(block, found + 1)) {
      for (; lineStart < found; line++) lineStart = joined.indexOf("\n", lineStart + 1);
      places.push(line);
    }
    return places;
  }
}

function withoutReturn(line: string): string {
  return line.endsWith("\r") ? line.slice(0, -1) : line;
}

function splitSides({ lines }: Hunk): Sides {
  const sides: Sides = { signs: [], oldLines: [], newLines: [], endsWithBreak: undefined };
  for (const line of lines) {
    const sign = line[0] ?? " ";
    // "\ No newline at end of file" is about the line before it.
    if (sign === "\\") {
      sides.endsWithBreak = sides.signs.at(-1) === "-" && sides.endsWithBreak !== false;
      continue;
    }
    sides.signs.push(sign);
    if (sign !== "+") sides.oldLines.push(line.slice(1));
    if (sign !== "-") sides.newLines.push(line.slice(1));
  }
  return sides;
}

/**
 * Returns the new lines of a hunk with the file's line endings. If its old lines have the file's
 * own endings, the patch knows them, and may change them on purpose.
 */
function withFileEndings(file: FileLines, { oldLines, newLines }: Sides, at: number): string[] {
  const unterminated = file.endsWithBreak ? -1 : file.lines.length - 1;
  const known = oldLines.filter((_line, index) => at + index !== unterminated);
  const isExact = known.every((line, index) => line === file.lines[at + index]);
  const hasBreaks = file.lines.length > (file.endsWithBreak ? 0 : 1);
  if (!hasBreaks || (isExact && known.length > 0)) return newLines;
  const ending = (file.lines[at] ?? file.lines.at(-1))?.endsWith("\r") ? "\r" : "";
  return newLines.map((line) => withoutReturn(line) + ending);
}

/** Finds the index of a hunk's first line, and counts the other places that had to be ruled out. */
function locate(
  file: FileLines,
  sides: Sides,
  { headerFault }: Hunk,
  expected: number,
  name: string,
): { at: number; others: number } {
  const { oldLines, endsWithBreak } = sides;
  const end = file.keys.length - oldLines.length;
  const isAllowed = (at: number): boolean =>
    (endsWithBreak === undefined || at === end) && !isApplied(file, sides, at);
  if (headerFault !== "missing" && file.has(oldLines, expected) && isAllowed(expected)) {
    return { at: expected, others: 0 };
  }
  if (oldLines.length === 0) {
    if (file.keys.length === 0) return { at: 0, others: 0 };
    throw hunkError(`${name} has no context, and its header names no line of the file.`);
  }
  const distance = (at: number): number => Math.abs(at - expected);
  const places = file.findAll(oldLines).filter(isAllowed);
  const [at, second] = places.toSorted((a, b) => distance(a) - distance(b));
  if (at === undefined) throw mismatchError(file, sides, expected, name);
  // Line numbers can choose between places only if the header is right about the counts.
  if (second === undefined || (!headerFault && distance(at) < distance(second))) {
    return { at, others: places.length - 1 };
  }
  const lines = places.slice(0, MAX_LINES_SHOWN).map((place) => place + 1);
  throw hunkError(`${name} is ambiguous. It matches at lines ${lines.join(", ")}.`);
}

/**
 * A hunk that only adds lines after its context, or before it, still matches once it has been
 * applied. This check keeps it from being applied twice.
 */
function isApplied(file: FileLines, { signs, oldLines, newLines }: Sides, at: number): boolean {
  if (oldLines.length === 0 || signs.includes("-")) return false;
  if (signs.at(-1) === "+") return file.has(newLines, at);
  return signs[0] === "+" && file.has(newLines, at + oldLines.length - newLines.length);
}

function hunkError(message: string): ToolError {
  return new ToolError("invalid_arguments", message, {
    hint: "Read the file, and give each hunk its right line number and some lines of context.",
  });
}

function mismatchError(file: FileLines, sides: Sides, expected: number, name: string): ToolError {
  const { oldLines, newLines } = sides;
  const at = findNearest(file, oldLines, expected);
  const differing = oldLines.findIndex((line, index) => !file.has([line], at + index));
  const first = Math.max(at + Math.max(differing - 3, 0), 0);
  const shown = file.keys
    .slice(first, Math.min(first + MAX_LINES_SHOWN, Math.max(at + oldLines.length, first + 1)))
    .map((line, index) => `${first + index + 1}: ${sliceText(line, QUOTED_LENGTH)}`);
  const wanted = oldLines[differing];
  const message = [
    `${name} does not apply.`,
    wanted !== undefined &&
      `It expects ${JSON.stringify(sliceText(withoutReturn(wanted), QUOTED_LENGTH))}.`,
    newLines.length > 0 && file.findAll(newLines).length > 0 && "It may have been applied already.",
    shown.length > 0 ? `The nearest text is:\n${shown.join("\n")}` : "The file is empty.",
  ];
  return new ToolError("not_found", message.filter(Boolean).join(" "), {
    hint: "Read the file, and copy the context and the removed lines from it, with their indentation.",
  });
}

/** Finds the place at which most of `wanted` stands, or else its most similar line. */
function findNearest(file: FileLines, wanted: string[], expected: number): number {
  const shorten = (line: string): string => sliceText(line.trim(), QUOTED_LENGTH);
  const keys = file.keys.map(shorten);
  const indexes = new Map(wanted.map((line, index) => [shorten(line), index]));
  indexes.delete("");
  const votes = new Map<number, number>();
  for (const [line, key] of keys.entries()) {
    const index = indexes.get(key);
    if (index !== undefined) votes.set(line - index, (votes.get(line - index) ?? 0) + key.length);
  }
  const [best] = [...votes].sort(
    ([a, aVotes], [b, bVotes]) =>
      bVotes - aVotes || Math.abs(a - expected) - Math.abs(b - expected),
  );
  if (best) return best[0];
  const [[line = "", index = 0] = []] = indexes;
  const similar = nearest(line, new Set(keys.slice(0, MAX_LINES_COMPARED)));
  return similar ? keys.indexOf(similar) - index : Math.min(expected, keys.length - 1);
}
