import { LRUCache } from "lru-cache";
import type { Contents } from "./contents.ts";
import { checkFile, findFile } from "./folder.ts";

const MAX_FILES = 200;
const MAX_BARS = 500_000;
/** A century of daily prices fits in this. A thread would add its start, and a copy of the bars. */
const MAX_SMALL_BYTES = 2 * 1024 * 1024;

/** The files of a folder, each parsed once and again when it has changed. */
export class Shelf {
  readonly #folder: string;
  readonly #parsed = new LRUCache<string, Contents>({
    max: MAX_FILES,
    maxSize: MAX_BARS,
    sizeCalculation: ({ prices }): number => prices.bars.length,
  });
  /** Files take turns, so that calls at once parse each only once. A small one waits for no large one. */
  readonly #lastTurn = { small: Promise.resolve(), large: Promise.resolve() };

  constructor(folder: string) {
    this.#folder = folder;
  }

  async read(symbol: string, signal: AbortSignal): Promise<Contents> {
    const file = await findFile(this.#folder, symbol);
    const { version, size, read } = await checkFile(this.#folder, file);
    const key = [symbol, file, version].join();
    const known = this.#parsed.get(key);
    if (known) return known;

    const queue = size > MAX_SMALL_BYTES ? "large" : "small";
    const parse = async (): Promise<Contents> => {
      const unparsed = { symbol, file, bytes: await read() };
      return queue === "large"
        ? (await import("./thread.ts")).parseInThread(unparsed, signal)
        : (await import("./contents.ts")).contentsOf(unparsed);
    };
    const turn = this.#lastTurn[queue].then(async () => {
      signal.throwIfAborted();
      const contents = this.#parsed.get(key) ?? (await parse());
      if (version) this.#parsed.set(key, contents);
      return contents;
    });
    this.#lastTurn[queue] = Promise.allSettled([turn]).then(() => undefined);
    return turn;
  }
}
