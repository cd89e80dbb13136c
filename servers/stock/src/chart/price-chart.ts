import type { Line } from "../indicators/formulas.ts";
import type { Spec } from "../indicators/spec.ts";
import type { Study } from "../indicators/study.ts";
import { dayOf } from "../market/calendar.ts";
import type { History, HistoryRequest } from "../market/history.ts";
import { eventText } from "../market/history-report.ts";
import { mergeBars } from "../market/periods.ts";
import type { Bar } from "../market/prices.ts";
import { headingOf, titleOf } from "../market/wording.ts";
import { type Chart, MAX_POINTS } from "./chart.ts";

/** Keeps a chart with sixty lines within the size that a view may be sent. */
const MAX_VALUES = 36_000;
const PRICE_COLUMNS = 6;
const IN_PRICE_UNITS = ["sma", "ema", "bollinger"];

/** The whole window as candles, with the lines of `specs` if it is a study. */
export function priceChart(
  { window, interval: asked }: HistoryRequest,
  history: History & Partial<Study>,
  specs: readonly Spec[] = [],
): Chart {
  const { about, events, lines = new Map<string, Line>() } = history;
  const most = Math.min(MAX_POINTS, Math.floor(MAX_VALUES / (PRICE_COLUMNS + lines.size)));
  const { bars, interval } = drawable(history, most);
  const column = (field: Exclude<keyof Bar, "date">): Array<number | null> =>
    bars.map((bar) => bar[field] ?? null);
  // A merged bar shows an indicator as it stood at its close.
  const indexOf = new Map(history.bars.map(({ date }, index) => [date, index]));
  const closing = bars.map(
    (_, index) => (indexOf.get(bars[index + 1]?.date ?? "") ?? history.bars.length) - 1,
  );

  const drawn = specs.filter(({ keys }) => keys.some((key) => lines.has(key)));
  const ownPanes = drawn.filter(({ name }) => !IN_PRICE_UNITS.includes(name));
  const isMerged = interval !== history.interval && lines.size > 0;
  return {
    title: titleOf(about),
    notes: [
      headingOf(about, `${bars.length} × ${interval} bars`),
      ...(isMerged ? [`The indicators are those of ${history.interval} bars.`] : []),
      ...(bars[0]?.date === history.bars[0]?.date ? [] : ["The start of the window is not drawn."]),
      ...about.notes,
    ],
    call: {
      symbol: about.symbol,
      interval: asked,
      indicators: specs.flatMap(({ keys }) => keys[0] ?? []),
    },
    window,
    dates: bars.map(({ date }) => date),
    prices: {
      open: column("open"),
      high: column("high"),
      low: column("low"),
      close: column("close"),
      volume: column("volume"),
    },
    marks: events.slice(-most).flatMap((event) => {
      const index = bars.findLastIndex(({ date }) => dayOf(date) <= event.date);
      return index < 0
        ? []
        : { index, letter: event.type === "split" ? "S" : "D", text: eventText(event) };
    }),
    lines: drawn.flatMap((spec, group) =>
      spec.keys.map((name, position) => ({
        name,
        pane: ownPanes.indexOf(spec) + 1,
        group,
        style: name.endsWith(".histogram") ? "bars" : position > 0 ? "dashed" : "solid",
        values: closing.map((index) => shortened(lines.get(name)?.[index])),
      })),
    ),
  };
}

/** At most `most` bars, merged into the shortest periods that make them so few. */
function drawable({ bars, interval }: History, most: number): { bars: Bar[]; interval: string } {
  if (bars.length <= most) return { bars, interval };
  // Merged into days, intraday bars would no longer be what was asked for.
  if (bars[0]?.date.includes("T")) return { bars: bars.slice(-most), interval };
  for (const period of ["1wk", "1mo"] as const) {
    const merged = mergeBars(bars, period);
    if (merged.length <= most) return { bars: merged, interval: period };
  }
  return { bars: mergeBars(bars, "3mo").slice(-most), interval: "3mo" };
}

function shortened(value: number | undefined): number | null {
  return value !== undefined && Number.isFinite(value) ? Number(value.toPrecision(7)) : null;
}
