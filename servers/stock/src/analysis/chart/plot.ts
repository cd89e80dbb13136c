import type { Colors } from "@org/mcp-shared/view";
import {
  CandlestickSeries,
  createChart,
  createSeriesMarkers,
  HistogramSeries,
  type IChartApi,
  type ISeriesApi,
  LineSeries,
  LineStyle,
  type SeriesType,
  type UTCTimestamp,
} from "lightweight-charts";
import { groupColor } from "./legend.ts";
import type { Chart } from "./schema.ts";

const UP = "#1f9d82";
const DOWN = "#e5534b";
const TRANSLUCENT_ALPHA = "66";
const LETTER_PIXELS = 9;
const MAX_NAME_LENGTH = 10;
const NO_PRICE_LABELS = { priceLineVisible: false, lastValueVisible: false };

type Values = Array<number | null>;

/** Draws `data` into `container`. The chart resizes with the container. */
export function plot(container: HTMLElement, data: Chart, colors: Colors): IChartApi {
  const { grid } = colors;
  const chart = createChart(container, {
    autoSize: true,
    layout: {
      background: { color: "transparent" },
      textColor: colors.muted,
      panes: { separatorColor: grid },
    },
    grid: { vertLines: { visible: false }, horzLines: { color: grid } },
    rightPriceScale: { borderColor: grid, entireTextOnly: true },
    timeScale: {
      borderColor: grid,
      timeVisible: data.dates.some((date) => date.includes("T")),
      minBarSpacing: 0.1,
      // Without this option, the first label is cut in half.
      fixLeftEdge: true,
      // Without this margin, the names at the ends of the lines would cover the latest values.
      rightOffsetPixels: data.prices ? 0 : nameWidth(data),
      lockVisibleTimeRangeOnResize: true,
    },
    localization: { locale: "en-US", dateFormat: "yyyy-MM-dd" },
    // The mouse wheel must scroll the conversation around the chart, and not the chart.
    handleScale: { mouseWheel: false },
    handleScroll: { mouseWheel: false, vertTouchDrag: false },
  });
  const times = toTimestamps(data.dates);

  if (data.prices) {
    const series = addPrices(chart, times, data.prices, colors);
    const markers = data.marks.flatMap(({ index, letter }) => {
      const time = times[index];
      return time === undefined ? [] : { time, text: letter, color: colors.muted };
    });
    createSeriesMarkers(
      series,
      markers.map((marker) => ({ ...marker, position: "belowBar", shape: "circle", size: 0.5 })),
    );
  }
  for (const { name, pane, group, style, values } of data.lines) {
    const color = groupColor(colors, group);
    const options = { ...NO_PRICE_LABELS, priceFormat: choosePriceFormat(values) };
    const series =
      style === "bars"
        ? chart.addSeries(HistogramSeries, { ...options, color: color + TRANSLUCENT_ALPHA }, pane)
        : chart.addSeries(
            LineSeries,
            {
              ...options,
              color,
              lineWidth: style === "solid" ? 2 : 1,
              lineStyle: style === "solid" ? LineStyle.Solid : LineStyle.Dashed,
            },
            pane,
          );
    // Eight colours cannot tell twenty holdings apart, so each line has its name at its end.
    if (!data.prices) series.applyOptions({ title: name, lastValueVisible: true });
    series.setData(toPoints(times, values));
  }
  for (const [index, pane] of chart.panes().entries()) pane.setStretchFactor(index === 0 ? 3 : 1);
  chart.timeScale().fitContent();
  return chart;
}

function nameWidth({ lines }: Chart): number {
  const longest = Math.max(...lines.map(({ name }) => name.length));
  return Math.min(longest, MAX_NAME_LENGTH) * LETTER_PIXELS;
}

/** Draws candles above the volume, or a line if the source has only closes. */
function addPrices(
  chart: IChartApi,
  times: readonly UTCTimestamp[],
  prices: NonNullable<Chart["prices"]>,
  colors: Colors,
): ISeriesApi<SeriesType> {
  const priceFormat = choosePriceFormat(prices.close);
  const candles = times.flatMap((time, index) => {
    const open = prices.open[index] ?? undefined;
    const high = prices.high[index] ?? undefined;
    const low = prices.low[index] ?? undefined;
    const close = prices.close[index] ?? undefined;
    const isComplete =
      open !== undefined && high !== undefined && low !== undefined && close !== undefined;
    return isComplete ? { time, open, high, low, close } : [];
  });
  if (prices.volume.some(Boolean)) {
    const volume = chart.addSeries(HistogramSeries, { ...NO_PRICE_LABELS, priceScaleId: "volume" });
    const isDown = (index: number): boolean =>
      (prices.close[index] ?? 0) < (prices.open[index] ?? 0);
    volume.priceScale().applyOptions({ scaleMargins: { top: 0.84, bottom: 0 } });
    volume.setData(
      toPoints(times, prices.volume).map((point, index) => ({
        ...point,
        color: (isDown(index) ? DOWN : UP) + TRANSLUCENT_ALPHA,
      })),
    );
    chart.priceScale("right").applyOptions({ scaleMargins: { top: 0.05, bottom: 0.18 } });
  }
  if (candles.length < times.length) {
    const line = chart.addSeries(LineSeries, { color: colors.text, lineWidth: 2, priceFormat });
    line.setData(toPoints(times, prices.close));
    return line;
  }
  const series = chart.addSeries(CandlestickSeries, {
    upColor: UP,
    wickUpColor: UP,
    downColor: DOWN,
    wickDownColor: DOWN,
    borderVisible: false,
    priceFormat,
  });
  series.setData(candles);
  return series;
}

/** A point without a value keeps its place on the axis. */
function toPoints(
  times: readonly UTCTimestamp[],
  values: Values,
): Array<{ time: UTCTimestamp; value?: number }> {
  return times.map((time, index) => {
    const value = values[index];
    return typeof value === "number" ? { time, value } : { time };
  });
}

/** The chart library knows only UTC, so the exchange's local time is passed as if it were UTC. */
function toTimestamps(dates: readonly string[]): UTCTimestamp[] {
  let previous = Number.NEGATIVE_INFINITY;
  return dates
    .map((date) => {
      const seconds = Date.parse(date.includes("T") ? `${date.slice(0, 19)}Z` : date) / 1000;
      // The library needs rising times, even in the hour that repeats when summer time ends.
      previous = Math.max(seconds, previous + 1);
      return previous;
    })
    .filter((seconds): seconds is UTCTimestamp => Number.isFinite(seconds));
}

/** Shows cents for a share, and more decimals for an exchange rate or a very cheap coin. */
function choosePriceFormat(values: Values): { type: "price"; precision: number; minMove: number } {
  const largest = Math.max(...values.map((value) => Math.abs(value ?? 0))) || 1;
  const precision = decimalsFor(largest);
  return { type: "price", precision, minMove: Number(`1e-${precision}`) };
}

function decimalsFor(largest: number): number {
  if (largest >= 1e6) return 0;
  if (largest >= 2) return 2;
  return Math.min(10, 4 - Math.floor(Math.log10(largest)));
}
