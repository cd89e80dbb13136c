/** The least number of results that arrive between two sorts. */
const MIN_BATCH = 64;

export interface Ranked {
  /** The key by which files are ordered. */
  key: string;
  /** The number of results in the file. */
  count: number;
}

/**
 * Takes files in any order, and keeps only the files that hold the first `k` results in order of
 * key.
 */
export class TopK<File extends Ranked> {
  readonly #k: number;
  readonly #files: File[] = [];
  /** The number of results that are held now, and the number that were held after the last sort. */
  #count = 0;
  #sortedCount = 0;
  #lastKey: string | undefined;

  constructor(k: number) {
    this.#k = k;
  }

  /** Whether a file with this key could still hold one of the first `k` results. */
  accepts(key: string): boolean {
    return this.#lastKey === undefined || key < this.#lastKey;
  }

  add(file: File): void {
    if (file.count === 0 || !this.accepts(file.key)) return;
    this.#files.push(file);
    this.#count += file.count;
    if (this.#count - this.#sortedCount >= Math.max(this.#k, MIN_BATCH)) this.sorted();
  }

  sorted(): readonly File[] {
    this.#files.sort((a, b) => (a.key < b.key ? -1 : 1));
    this.#count = 0;
    for (const [index, { key, count }] of this.#files.entries()) {
      this.#count += count;
      if (this.#count < this.#k) continue;
      this.#lastKey = key;
      this.#files.length = index + 1;
    }
    this.#sortedCount = this.#count;
    return this.#files;
  }
}
