import { ToolError } from "@org/mcp-shared";
import { dayOf } from "../market/calendar.ts";
import type { Market } from "../market/market.ts";
import type { Provenance } from "../market/prices.ts";
import { unitJumps } from "../market/summary.ts";
import { countBack, type Window } from "../market/window.ts";

/** What one holding was worth on each day. */
export interface Track {
  about: Provenance;
  basis: "adjClose" | "close";
  values: Map<string, number>;
}

/** Fails for prices from which no return can be had. */
export async function loadTrack(
  market: Market,
  symbol: string,
  window: Window,
  signal: AbortSignal,
): Promise<Track> {
  const { about, earlier, bars } = await market.series({ symbol, window, interval: "1d" }, signal);
  if (bars.length === 0) {
    const message = `${symbol} is known, but shows no trading in this window.`;
    throw new ToolError("not_found", [message, ...about.notes].join(" "), {
      hint: "Ask for another window.",
    });
  }
  const basis = bars.every(({ adjClose }) => adjClose !== undefined) ? "adjClose" : "close";
  const valued = (window.range ? [...earlier, ...bars] : bars).flatMap((bar) => {
    const close = bar[basis];
    return close === undefined ? [] : { date: dayOf(bar.date), close };
  });
  const faults = [
    ...unitJumps(valued),
    ...valued.filter(({ close }) => close <= 0).map(({ date }) => date),
  ];
  const fault = faults.sort().at(-1) ?? "";
  if (fault >= dayOf(bars[0]?.date ?? "")) {
    throw new ToolError(
      "unsupported",
      `On ${fault} the price of ${symbol} is not above zero, or jumps about 100-fold as between pounds and pence, so its returns would be false.`,
      { hint: "Ask for a window that starts after that day." },
    );
  }
  // Earlier days serve when another holding ends sooner, and a range is counted back from there.
  const sound = valued.filter(({ date }) => date > fault);
  return { about, basis, values: new Map(sound.map(({ date, close }) => [date, close])) };
}

/** The dates that all tracks have. A range is counted back from the last of them. */
export function sharedDates(tracks: readonly Track[], { range }: Window): string[] {
  const all = [...(tracks[0]?.values.keys() ?? [])].filter((date) =>
    tracks.every(({ values }) => values.has(date)),
  );
  const { start = "" } = range
    ? countBack(
        range,
        all.map((date) => ({ date })),
      )
    : {};
  // A day's return needs the close before it.
  const dates = range === "1d" ? all.slice(-2) : all.filter((date) => date >= start);
  if (dates.length >= 2) return dates;
  const extents = tracks.map(({ about, values }) => {
    const days = [...values.keys()];
    return `${about.symbol} has ${days[0]} to ${days.at(-1)}`;
  });
  throw new ToolError(
    "invalid_arguments",
    `A comparison needs two shared dates, and this window has ${dates.length}: ${extents.join("; ")}.`,
    { hint: "Choose a window that all of them cover, or leave a symbol out." },
  );
}
