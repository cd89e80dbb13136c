import { unreadable } from "@org/mcp-shared/tables";
import { mergeBars } from "../market/periods.ts";
import type { Bar, Prices, Provenance } from "../market/prices.ts";
import { instant } from "./order.ts";
import { readPriceFile } from "./price-file.ts";

export interface Unparsed {
  symbol: string;
  file: string;
  bytes: Uint8Array;
}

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

export async function contentsOf({ symbol, file, bytes }: Unparsed): Promise<Contents> {
  const { currency, notes, ...prices } = await readPriceFile(file, Buffer.from(bytes), symbol);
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
