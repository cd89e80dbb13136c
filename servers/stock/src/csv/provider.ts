import { ToolError } from "@org/mcp-shared";
import { unreadable } from "@org/mcp-shared/tables";
import { dayOf } from "../market/calendar.ts";
import { mergeBars } from "../market/periods.ts";
import {
  type Bar,
  INTRADAY_MINUTES,
  type LastPrice,
  type PriceProvider,
  type Prices,
  type Provenance,
  type Series,
  type SeriesRequest,
} from "../market/provider.ts";
import { closeBefore } from "../market/quote.ts";
import { countBack, within } from "../market/window.ts";
import { findFile, listFiles, readInside } from "./folder.ts";
import { instant } from "./order.ts";
import { readPriceFile } from "./price-file.ts";

const DAY_MINUTES = 24 * 60;
/** With fewer rows, wide steps may be mere holes. */
const ROWS_TO_TELL_SPACING = 6;

/** The user's own files, read afresh for every call. */
export class CsvProvider implements PriceProvider {
  readonly name = "csv";
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async symbols(): Promise<string[]> {
    return [...(await listFiles(this.#folder)).keys()].sort();
  }

  async lastPrice(symbol: string, signal: AbortSignal): Promise<LastPrice> {
    const { about, prices, last } = await this.#read(symbol, signal);
    const previous = closeBefore(dayOf(last.date), {
      ...prices,
      bars: mergeBars(prices.bars, "1d"),
    });
    const notes = [
      "This is the file's last close, not a live price.",
      ...about.notes,
      ...previous.notes,
    ];
    return { ...about, ...previous, price: last.close, asOf: last.date, notes };
  }

  async series({ symbol, window, interval }: SeriesRequest, signal: AbortSignal): Promise<Series> {
    const { about, prices, first, last } = await this.#read(symbol, signal);
    const step = stepMinutes(prices.bars);
    if (interval !== "1d" && step !== INTRADAY_MINUTES[interval]) {
      throw new ToolError("unsupported", `${about.file} has no ${interval} bars.`, {
        hint: "Ask for the interval 1d, 1wk or 1mo.",
      });
    }
    const kept = within(prices, window.range ? countBack(window.range, prices.bars) : window);
    const extent = `The file runs from ${dayOf(first.date)} to ${dayOf(last.date)}, and its prices are given as written.`;
    const series = { ...kept, about: { ...about, notes: [extent, ...about.notes] }, interval };
    if (interval !== "1d") return series;
    const isCoarse = prices.bars.length >= ROWS_TO_TELL_SPACING && step >= 5 * DAY_MINUTES;
    if (isCoarse) return { ...series, interval: step >= 25 * DAY_MINUTES ? "1mo" : "1wk" };
    return { ...series, bars: mergeBars(kept.bars, "1d") };
  }

  async #read(
    symbol: string,
    signal: AbortSignal,
  ): Promise<{ about: Provenance; prices: Prices; first: Bar; last: Bar }> {
    const file = await findFile(this.#folder, symbol);
    const bytes = await readInside(this.#folder, file, signal);
    const { currency, notes, ...prices } = await readPriceFile(file, bytes, symbol);
    const [first, last] = [prices.bars.at(0), prices.bars.at(-1)];
    if (!first || !last) {
      throw unreadable(file, "no row has a close", "Ask the user to download the file again.");
    }
    return { about: { symbol, currency, source: this.name, file, notes }, prices, first, last };
  }
}

/** The shortest step between two bars. The last is left out, as it is often cut short. */
function stepMinutes(bars: readonly Bar[]): number {
  const times = (bars.length > 2 ? bars.slice(0, -1) : bars).map(({ date }) => instant(date));
  const steps = times.slice(1).map((time, index) => time - (times[index] ?? time));
  return steps.reduce((least, step) => Math.min(least, step), Number.POSITIVE_INFINITY) / 60_000;
}
