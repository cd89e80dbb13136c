import { ToolError } from "@org/mcp-shared";
import { dayOf } from "../../market/calendar.ts";
import { checkPrices } from "../../market/check-prices.ts";
import type { Listing } from "../../market/company.ts";
import {
  INTRADAY_MINUTES,
  type LastPrice,
  type Series,
  type SeriesRequest,
} from "../../market/prices.ts";
import type { Provider } from "../../market/provider.ts";
import { findPreviousClose } from "../../market/quote.ts";
import { sliceToWindow } from "../../market/window.ts";
import { PriceFileCache } from "./cache.ts";
import { csv } from "./definition.ts";
import { listFiles, toSymbol } from "./folder.ts";

const DAY_MINUTES = 24 * 60;
/** A quote needs only the end of a file to be checked. */
const RECENT_DAYS = 30;
/** In a file with fewer rows, a long step may be missing days and not a weekly or monthly bar. */
const MIN_ROWS_TO_INFER_INTERVAL = 6;

/** Prices from the user's own folder, which has one file for each symbol. */
export class CsvProvider implements Provider {
  readonly name = csv.name;
  readonly isLocal = true;
  readonly #folder: string;
  readonly #cache: PriceFileCache;

  constructor(folder: string) {
    this.#folder = folder;
    this.#cache = new PriceFileCache(folder);
  }

  async symbols(): Promise<string[]> {
    return [...(await listFiles(this.#folder)).keys()].sort();
  }

  async search(query: string): Promise<Listing[]> {
    const matches = (await this.symbols()).filter((symbol) => symbol.startsWith(toSymbol(query)));
    return matches.map((symbol) => ({ symbol, source: this.name }));
  }

  async lastPrice(symbol: string, signal: AbortSignal): Promise<LastPrice> {
    const file = await this.#cache.read(symbol, signal);
    const { provenance, daily } = file;
    const recent = daily.bars.slice(-RECENT_DAYS);
    const checked = checkPrices({ ...daily, bars: recent }, undefined, recent.at(-2)?.date);
    const lastDay = checked.bars.at(-1) ?? file.last;
    // The last bar of an intraday file has a time, which its day lacks.
    const last = lastDay.date === dayOf(file.last.date) ? file.last : lastDay;
    const previous = findPreviousClose(dayOf(last.date), checked);
    const notes = [
      "This is the file's last close, not a live price.",
      ...checked.notes,
      ...provenance.notes,
      ...previous.notes,
    ];
    return { ...provenance, ...previous, price: last.close, asOf: last.date, notes };
  }

  async series({ symbol, window, interval }: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { provenance, prices, daily, stepMinutes, first, last } = await this.#cache.read(
      symbol,
      signal,
    );
    if (interval !== "1d" && stepMinutes !== INTRADAY_MINUTES[interval]) {
      throw new ToolError("unsupported", `${provenance.file} has no ${interval} bars.`, {
        hint: "Ask for the interval 1d, 1wk or 1mo.",
      });
    }
    const extentNote = `The file runs from ${dayOf(first.date)} to ${dayOf(last.date)}, and its prices are as written unless a note says otherwise.`;
    const isCoarse =
      prices.bars.length >= MIN_ROWS_TO_INFER_INTERVAL && stepMinutes >= 5 * DAY_MINUTES;
    const coarseInterval = stepMinutes >= 25 * DAY_MINUTES ? "1mo" : "1wk";
    return {
      ...sliceToWindow(interval === "1d" ? daily : prices, window),
      provenance: { ...provenance, notes: [extentNote, ...provenance.notes] },
      interval: isCoarse ? coarseInterval : interval,
    };
  }
}
