import { dayOf } from "../../market/calendar.ts";
import { formatHeading, formatTitle } from "../../market/format.ts";
import type { Bar } from "../../market/prices.ts";
import { mergeBars } from "../../market/resample.ts";
import type { History, HistoryRequest } from "../history/load.ts";
import { formatEvent } from "../history/report.ts";
import type { Line } from "../indicators/formulas.ts";
import type { IndicatorHistory } from "../indicators/load.ts";
import type { IndicatorSpec } from "../indicators/spec.ts";
import type { Chart } from "./schema.ts";

/** A chart is fewer pixels wide than this, so more points would not be seen. */
export const MAX_POINTS = 1300;
/** This limit keeps a chart with sixty lines under the size limit for a view's data. */
const MAX_VALUES = 36_000;
const PRICE_COLUMNS = 6;
const IN_PRICE_UNITS = ["sma", "ema", "bollinger"];
/** The levels that are commonly read as oversold and overbought. */
const LEVELS: Partial<Record<IndicatorSpec["name"], number[]>> = {
  rsi: [30, 70],
  stochastic: [20, 80],
};

/** Charts the whole window as candles, with the indicator lines of `specs` if there are any. */
export function priceChart(
  { window, interval: requestedInterval }: HistoryRequest,
  history: History & Partial<IndicatorHistory>,
  specs: readonly IndicatorSpec[] = [],
): Chart {
  const { provenance, events, lines = new Map<string, Line>() } = history;
  const maxBars = Math.min(MAX_POINTS, Math.floor(MAX_VALUES / (PRICE_COLUMNS + lines.size)));
  const { bars, interval } = downsample(history, maxBars);
  const column = (field: Exclude<keyof Bar, "date">): Array<number | null> =>
    bars.map((bar) => bar[field] ?? null);
  // A merged bar shows the value that an indicator had at the bar's close.
  const indexByDate = new Map(history.bars.map(({ date }, index) => [date, index]));
  const closingIndices = bars.map(
    (_, index) => (indexByDate.get(bars[index + 1]?.date ?? "") ?? history.bars.length) - 1,
  );

  const drawnSpecs = specs.filter(({ keys }) => keys.some((key) => lines.has(key)));
  const ownPanes = drawnSpecs.filter(({ name }) => !IN_PRICE_UNITS.includes(name));
  const isMerged = interval !== history.interval && lines.size > 0;
  return {
    title: formatTitle(provenance),
    notes: [
      formatHeading(provenance, `${bars.length} × ${interval} bars`),
      ...(isMerged ? [`The indicators are those of ${history.interval} bars.`] : []),
      ...(bars[0]?.date === history.bars[0]?.date ? [] : ["The start of the window is not drawn."]),
      ...provenance.notes,
    ],
    call: {
      symbol: provenance.symbol,
      interval: requestedInterval,
      indicators: specs.flatMap(({ keys }) => keys[0] ?? []),
    },
    window,
    interval,
    dates: bars.map(({ date }) => date),
    prices: {
      open: column("open"),
      high: column("high"),
      low: column("low"),
      close: column("close"),
      volume: column("volume"),
    },
    marks: events.slice(-maxBars).flatMap((event) => {
      const index = bars.findLastIndex(({ date }) => dayOf(date) <= event.date);
      return index < 0
        ? []
        : { index, letter: event.type === "split" ? "S" : "D", text: formatEvent(event) };
    }),
    panes: ownPanes.map(({ name, keys }) => ({
      name: (keys[0] ?? name).replace(":", " ").toUpperCase(),
      levels: LEVELS[name] ?? [],
    })),
    lines: drawnSpecs.flatMap((spec, group) =>
      spec.keys.map((name, position) => ({
        name,
        pane: ownPanes.indexOf(spec) + 1,
        group,
        style: name.endsWith(".histogram") ? "bars" : position > 0 ? "dashed" : "solid",
        values: closingIndices.map((index) => roundForChart(lines.get(name)?.[index])),
      })),
    ),
  };
}

/**
 * Reduces a history to at most `maxBars` bars, by merging into the shortest period that is enough.
 */
function downsample(
  { bars, interval }: History,
  maxBars: number,
): { bars: Bar[]; interval: string } {
  if (bars.length <= maxBars) return { bars, interval };
  // Intraday bars are cut and not merged, because daily bars are not what the caller asked for.
  if (bars[0]?.date.includes("T")) return { bars: bars.slice(-maxBars), interval };
  for (const period of ["1wk", "1mo"] as const) {
    const merged = mergeBars(bars, period);
    if (merged.length <= maxBars) return { bars: merged, interval: period };
  }
  return { bars: mergeBars(bars, "3mo").slice(-maxBars), interval: "3mo" };
}

function roundForChart(value: number | undefined): number | null {
  return value !== undefined && Number.isFinite(value) ? Number(value.toPrecision(7)) : null;
}
