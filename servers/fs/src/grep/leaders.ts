/** How many files may come between two sortings, at least. */
const BATCH = 64;

export interface Ranked {
  /** What files are ordered by. */
  key: string;
  /** How many results the file gives. */
  count: number;
}

/** Of files that arrive in any order, keeps those that give the first `wanted` results. */
export class Leaders<File extends Ranked> {
  readonly #wanted: number;
  readonly #files: File[] = [];
  /** The results held, and how many of them were there at the last sorting. */
  #held = 0;
  #settled = 0;
  #lastKey: string | undefined;

  constructor(wanted: number) {
    this.#wanted = wanted;
  }

  /** Whether a file could still be among the first. */
  admits(key: string): boolean {
    return this.#lastKey === undefined || key < this.#lastKey;
  }

  add(file: File): void {
    if (file.count === 0 || !this.admits(file.key)) return;
    this.#files.push(file);
    this.#held += file.count;
    if (this.#held - this.#settled >= Math.max(this.#wanted, BATCH)) this.inOrder();
  }

  inOrder(): readonly File[] {
    this.#files.sort((a, b) => (a.key < b.key ? -1 : 1));
    this.#held = 0;
    for (const [index, { key, count }] of this.#files.entries()) {
      this.#held += count;
      if (this.#held < this.#wanted) continue;
      this.#lastKey = key;
      this.#files.length = index + 1;
    }
    this.#settled = this.#held;
    return this.#files;
  }
}
