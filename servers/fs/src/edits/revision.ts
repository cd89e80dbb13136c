import type { Replacement } from "./match.ts";

/** A stretch that lies at `from` in one text and, unchanged, at `to` in a later one. */
interface Kept {
  from: number;
  to: number;
  length: number;
}

/** A text under edits that build on each other. It sums them up as replacements in the original. */
export class Revision {
  text: string;
  readonly original: string;
  #kept: Kept[];

  constructor(original: string) {
    this.text = this.original = original;
    this.#kept = [{ from: 0, to: 0, length: original.length }];
  }

  /** `replacements` are in ascending order, and refer to the present text. */
  apply(replacements: Replacement[]): void {
    const last = { start: this.text.length, end: this.text.length, text: "" };
    const kept: Kept[] = [];
    let [from, revised] = [0, ""];
    for (const { start, end, text } of [...replacements, last]) {
      kept.push({ from, to: revised.length, length: start - from });
      revised += this.text.slice(from, start) + text;
      from = end;
    }
    this.text = revised;
    this.#kept = keptByBoth(this.#kept, kept);
  }

  *replacements(): Generator<Replacement> {
    const last = { from: this.original.length, to: this.text.length, length: 0 };
    let [start, reached] = [0, 0];
    for (const { from, to, length } of [...this.#kept, last]) {
      if (from > start || to > reached) {
        yield { start, end: from, text: this.text.slice(reached, to) };
      }
      [start, reached] = [from + length, to + length];
    }
  }
}

/** An empty stretch counts too, so that two replacements that touch stay two. */
function keptByBoth(earlier: Kept[], later: Kept[]): Kept[] {
  const both: Kept[] = [];
  let [i, j] = [0, 0];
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
