import { ToolError } from "@org/mcp-shared";
import type { Listing } from "../company/records.ts";
import { dayOf } from "../market/calendar.ts";
import {
  INTRADAY_MINUTES,
  type LastPrice,
  type Series,
  type SeriesRequest,
} from "../market/prices.ts";
import type { Provider } from "../market/provider.ts";
import { closeBefore } from "../market/quote.ts";
import { cutTo } from "../market/window.ts";
import { listFiles, symbolOf } from "./folder.ts";
import { Shelf } from "./shelf.ts";

const DAY_MINUTES = 24 * 60;
/** With fewer rows, wide steps may be mere holes. */
const ROWS_TO_TELL_SPACING = 6;

/** The user's own files. */
export class CsvProvider implements Provider {
  readonly name = "csv";
  readonly isLocal = true;
  readonly #folder: string;
  readonly #shelf: Shelf;

  constructor(folder: string) {
    this.#folder = folder;
    this.#shelf = new Shelf(folder);
  }

  async symbols(): Promise<string[]> {
    return [...(await listFiles(this.#folder)).keys()].sort();
  }

  async search(query: string): Promise<Listing[]> {
    const matches = (await this.symbols()).filter((symbol) => symbol.startsWith(symbolOf(query)));
    return matches.map((symbol) => ({ symbol, source: this.name }));
  }

  async lastPrice(symbol: string, signal: AbortSignal): Promise<LastPrice> {
    const { about, daily, last } = await this.#shelf.read(symbol, signal);
    const previous = closeBefore(dayOf(last.date), daily);
    const notes = [
      "This is the file's last close, not a live price.",
      ...about.notes,
      ...previous.notes,
    ];
    return { ...about, ...previous, price: last.close, asOf: last.date, notes };
  }

  async series({ symbol, window, interval }: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { about, prices, daily, step, first, last } = await this.#shelf.read(symbol, signal);
    if (interval !== "1d" && step !== INTRADAY_MINUTES[interval]) {
      throw new ToolError("unsupported", `${about.file} has no ${interval} bars.`, {
        hint: "Ask for the interval 1d, 1wk or 1mo.",
      });
    }
    const extent = `The file runs from ${dayOf(first.date)} to ${dayOf(last.date)}, and its prices are given as written.`;
    const isCoarse = prices.bars.length >= ROWS_TO_TELL_SPACING && step >= 5 * DAY_MINUTES;
    const coarse = step >= 25 * DAY_MINUTES ? "1mo" : "1wk";
    return {
      ...cutTo(interval === "1d" ? daily : prices, window),
      about: { ...about, notes: [extent, ...about.notes] },
      interval: isCoarse ? coarse : interval,
    };
  }
}
