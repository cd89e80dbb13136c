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
import type { Chart } from "./chart.ts";
import { colorOf } from "./legend.ts";

const [UP, DOWN] = ["#1f9d82", "#e5534b"];
const HALF_CLEAR = "66";
const [LETTER_PIXELS, MAX_NAME_LENGTH] = [9, 10];
const QUIET = { priceLineVisible: false, lastValueVisible: false };

type Values = Array<number | null>;

/** Draws `data` into `container`, and follows its size. */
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
      // Else the first label is cut in half.
      fixLeftEdge: true,
      // The names at the lines' ends would cover the latest values.
      rightOffsetPixels: data.prices ? 0 : nameWidth(data),
      lockVisibleTimeRangeOnResize: true,
    },
    localization: { locale: "en-US", dateFormat: "yyyy-MM-dd" },
    // The wheel scrolls the conversation around the chart.
    handleScale: { mouseWheel: false },
    handleScroll: { mouseWheel: false, vertTouchDrag: false },
  });
  const times = timesOf(data.dates);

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
    const color = colorOf(colors, group);
    const options = { ...QUIET, priceFormat: formatFor(values) };
    const series =
      style === "bars"
        ? chart.addSeries(HistogramSeries, { ...options, color: color + HALF_CLEAR }, pane)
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
    // Eight colours cannot tell twenty holdings apart, so each is named at its end.
    if (!data.prices) series.applyOptions({ title: name, lastValueVisible: true });
    series.setData(pointsOf(times, values));
  }
  for (const [index, pane] of chart.panes().entries()) pane.setStretchFactor(index === 0 ? 3 : 1);
  chart.timeScale().fitContent();
  return chart;
}

function nameWidth({ lines }: Chart): number {
  const longest = Math.max(...lines.map(({ name }) => name.length));
  return Math.min(longest, MAX_NAME_LENGTH) * LETTER_PIXELS;
}

/** Candles over their volume, or a line for a source that has only closes. */
function addPrices(
  chart: IChartApi,
  times: readonly UTCTimestamp[],
  prices: NonNullable<Chart["prices"]>,
  colors: Colors,
): ISeriesApi<SeriesType> {
  const priceFormat = formatFor(prices.close);
  const candles = times.flatMap((time, index) => {
    const [open, high, low, close] = [prices.open, prices.high, prices.low, prices.close].map(
      (values) => values[index] ?? undefined,
    );
    const isWhole =
      open !== undefined && high !== undefined && low !== undefined && close !== undefined;
    return isWhole ? { time, open, high, low, close } : [];
  });
  if (prices.volume.some(Boolean)) {
    const volume = chart.addSeries(HistogramSeries, { ...QUIET, priceScaleId: "volume" });
    const isDown = (index: number): boolean =>
      (prices.close[index] ?? 0) < (prices.open[index] ?? 0);
    volume.priceScale().applyOptions({ scaleMargins: { top: 0.84, bottom: 0 } });
    volume.setData(
      pointsOf(times, prices.volume).map((point, index) => ({
        ...point,
        color: (isDown(index) ? DOWN : UP) + HALF_CLEAR,
      })),
    );
    chart.priceScale("right").applyOptions({ scaleMargins: { top: 0.05, bottom: 0.18 } });
  }
  if (candles.length < times.length) {
    const line = chart.addSeries(LineSeries, { color: colors.text, lineWidth: 2, priceFormat });
    line.setData(pointsOf(times, prices.close));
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
function pointsOf(
  times: readonly UTCTimestamp[],
  values: Values,
): Array<{ time: UTCTimestamp; value?: number }> {
  return times.map((time, index) => {
    const value = values[index];
    return typeof value === "number" ? { time, value } : { time };
  });
}

/** The library knows only UTC, so it is given the exchange's clock as if that were UTC. */
function timesOf(dates: readonly string[]): UTCTimestamp[] {
  let previous = Number.NEGATIVE_INFINITY;
  return dates
    .map((date) => {
      const clock = Date.parse(date.includes("T") ? `${date.slice(0, 19)}Z` : date) / 1000;
      // Times must rise, also in the hour that comes twice when summer time ends.
      previous = Math.max(clock, previous + 1);
      return previous;
    })
    .filter((seconds): seconds is UTCTimestamp => Number.isFinite(seconds));
}

/** Cents for a share, and more decimals for an exchange rate or a tiny coin. */
function formatFor(values: Values): { type: "price"; precision: number; minMove: number } {
  const largest = Math.max(...values.map((value) => Math.abs(value ?? 0))) || 1;
  const precision =
    largest >= 1e6 ? 0 : largest >= 2 ? 2 : Math.min(10, 4 - Math.floor(Math.log10(largest)));
  return { type: "price", precision, minMove: Number(`1e-${precision}`) };
}
