import { unreadable } from "@org/mcp-shared/tables";
import { LRUCache } from "lru-cache";
import { mergeBars } from "../market/periods.ts";
import type { Bar, Prices, Provenance } from "../market/prices.ts";
import { type CheckedFile, checkFile, findFile } from "./folder.ts";
import { instant } from "./order.ts";
import { readPriceFile } from "./price-file.ts";

const MAX_FILES = 200;
const MAX_BARS = 500_000;

export interface Contents {
  about: Provenance;
  prices: Prices;
  /** The same with one bar a day. */
  daily: Prices;
  /** Minutes between bars. */
  step: number;
  first: Bar;
  last: Bar;
}

/** The files of a folder, each parsed once and again when it has changed. */
export class Shelf {
  readonly #folder: string;
  readonly #parsed = new LRUCache<string, Contents>({
    max: MAX_FILES,
    maxSize: MAX_BARS,
    sizeCalculation: ({ prices }): number => prices.bars.length,
  });
  /** Parsing holds the thread, so files take turns, and other calls and deadlines come between. */
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#folder = folder;
  }

  async read(symbol: string, signal?: AbortSignal): Promise<Contents> {
    const file = await findFile(this.#folder, symbol);
    const checked = await checkFile(this.#folder, file);
    const key = [symbol, file, checked.version].join();
    const known = this.#parsed.get(key);
    if (known) return known;
    const turn = this.#lastTurn.then(async () => {
      signal?.throwIfAborted();
      const contents = this.#parsed.get(key) ?? (await contentsOf(symbol, file, checked));
      if (checked.version) this.#parsed.set(key, contents);
      return contents;
    });
    this.#lastTurn = Promise.allSettled([turn]).then(() => undefined);
    return turn;
  }
}

async function contentsOf(symbol: string, file: string, checked: CheckedFile): Promise<Contents> {
  const { currency, notes, ...prices } = await readPriceFile(file, await checked.read(), symbol);
  const [first, last] = [prices.bars.at(0), prices.bars.at(-1)];
  if (!first || !last) {
    throw unreadable(file, "no row has a close", "Ask the user to download the file again.");
  }
  const isIntraday = first.date.includes("T");
  return {
    about: { symbol, currency, source: "csv", file, notes },
    prices,
    daily: isIntraday ? { ...prices, bars: mergeBars(prices.bars, "1d") } : prices,
    step: stepMinutes(prices.bars),
    first,
    last,
  };
}

/** The shortest step between two bars. The last is left out, as it is often cut short. */
function stepMinutes(bars: readonly Bar[]): number {
  const times = (bars.length > 2 ? bars.slice(0, -1) : bars).map(({ date }) => instant(date));
  const steps = times.slice(1).map((time, index) => time - (times[index] ?? time));
  return steps.reduce((least, step) => Math.min(least, step), Number.POSITIVE_INFINITY) / 60_000;
}
