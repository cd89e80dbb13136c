import type { Replacement } from "./match.ts";

/**
 * A range that starts at `from` in one text and, unchanged, at `to` in a later version of the text.
 */
interface UnchangedRange {
  from: number;
  to: number;
  length: number;
}

/**
 * A text under a series of edits, each of which sees the result of the earlier ones. `replacements`
 * gives their combined effect on the original.
 */
export class Revision {
  text: string;
  readonly original: string;
  #unchanged: UnchangedRange[];

  constructor(original: string) {
    this.text = this.original = original;
    this.#unchanged = [{ from: 0, to: 0, length: original.length }];
  }

  /** `replacements` must be in ascending order, and refer to the current text. */
  apply(replacements: Replacement[]): void {
    const last = { start: this.text.length, end: this.text.length, text: "" };
    const unchanged: UnchangedRange[] = [];
    let from = 0;
    let revised = "";
    for (const { start, end, text } of [...replacements, last]) {
      unchanged.push({ from, to: revised.length, length: start - from });
      revised += this.text.slice(from, start) + text;
      from = end;
    }
    this.text = revised;
    this.#unchanged = intersect(this.#unchanged, unchanged);
  }

  *replacements(): Generator<Replacement> {
    const last = { from: this.original.length, to: this.text.length, length: 0 };
    let start = 0;
    let revisedStart = 0;
    for (const { from, to, length } of [...this.#unchanged, last]) {
      if (from > start || to > revisedStart) {
        yield { start, end: from, text: this.text.slice(revisedStart, to) };
      }
      start = from + length;
      revisedStart = to + length;
    }
  }
}

/**
 * The ranges that two successive edits both leave unchanged. Empty ranges are included, so that two
 * adjacent replacements are not merged.
 */
function intersect(earlier: UnchangedRange[], later: UnchangedRange[]): UnchangedRange[] {
  const both: UnchangedRange[] = [];
  let i = 0;
  let j = 0;
  for (let a = earlier[i], b = later[j]; a && b; a = earlier[i], b = later[j]) {
    const start = Math.max(a.to, b.from);
    const end = Math.min(a.to + a.length, b.from + b.length);
    if (start <= end) {
      both.push({ from: a.from + start - a.to, to: b.to + start - b.from, length: end - start });
    }
    if (end === a.to + a.length) i += 1;
    else j += 1;
  }
  return both;
}
