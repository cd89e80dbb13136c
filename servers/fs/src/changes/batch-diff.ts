import { printable } from "../folders/entries.ts";

/** The diff of a batch, up to a little past `maxCharacters`, and a tally of every edit. */
export class BatchDiff {
  text = "";
  /** A line for each edited file, such as `+2 -1 /a/b.ts`. */
  readonly tally: string[] = [];
  readonly #maxCharacters: number;

  constructor(maxCharacters: number) {
    this.#maxCharacters = maxCharacters;
  }

  get overflows(): boolean {
    return this.text.length > this.#maxCharacters;
  }

  /** `describe` is put off, since a diff past the end of the result is wasted work. */
  async add(describe: () => string | Promise<string>): Promise<void> {
    if (!this.overflows) this.text += await describe();
  }

  addEdit(path: string, diff: string): void {
    const hunks = diff.slice(diff.indexOf("\n@@"));
    const count = (sign: string): string => sign + (hunks.split(`\n${sign}`).length - 1);
    const size = hunks.length > 1 ? `${count("+")} ${count("-")}` : "+? -?";
    this.tally.push(`${size} ${printable(path)}`);
    if (!this.overflows) this.text += diff;
  }

  /** A cut diff hides most of the files, so their tally goes before its first `length` characters. */
  abridged(length: number): string {
    const start = this.text.slice(0, this.text.lastIndexOf("\n", length) + 1);
    if (this.tally.length < 2) return start;
    return `Lines added and removed by each edit:\n${this.tally.join("\n")}\n\n${start}`;
  }
}
