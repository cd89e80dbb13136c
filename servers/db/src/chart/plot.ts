// Draws a chart with Observable Plot. This code runs in the browser.
import {
  axisFx,
  axisX,
  barX,
  barY,
  dot,
  gridX,
  gridY,
  lineY,
  type Markish,
  type PlotOptions,
  plot,
  ruleX,
  ruleY,
} from "@observablehq/plot";
import type { Colors } from "@org/mcp-shared/view";
import { type Chart, parseTime } from "./chart.ts";

interface Point {
  x: string | number | Date;
  y: number | null;
  series: string;
  tip: string;
}

const CHARACTER_WIDTH = 7;
const MAX_LABEL_WIDTH = 180;
/** If the labels do not fit below the bars, up to this many bars are drawn horizontally. */
const MAX_HORIZONTAL_BARS = 25;
const MAX_MARKED_POINTS = 80;

export function drawChart(chart: Chart, colors: Colors, width: number, height: number): Element {
  const points = toPoints(chart);
  const labels = [...new Set(points.map(({ x }) => String(x)))];
  const tipStyle = { fill: colors.background, stroke: colors.muted, lineWidth: 40 };
  const common = { x: "x", y: "y", title: "tip", tip: tipStyle };
  const isGrouped = chart.series.length > 1;
  const frame: PlotOptions = {
    width,
    height,
    marginLeft: 52,
    marginRight: 24,
    marginTop: 26,
    marginBottom: 40,
    style: { fontSize: "12px", fontFamily: "inherit", color: colors.muted },
    color: { domain: chart.series.map(({ name }) => name), range: colors.series },
  };
  const valueAxis = {
    label: chart.yName,
    nice: true,
    tickFormat: compactTickFormat(points.map(({ y }) => y ?? 0)),
  };
  const grid = { stroke: colors.grid, strokeOpacity: 1 };

  const labelWidth = Math.max(...labels.map(({ length }) => length)) * CHARACTER_WIDTH + 16;
  const fittingLabels = Math.max(
    Math.floor((width - 80) / Math.min(labelWidth, MAX_LABEL_WIDTH)),
    1,
  );
  if (
    chart.type === "bar" &&
    !isGrouped &&
    labels.length > fittingLabels &&
    labels.length <= MAX_HORIZONTAL_BARS
  ) {
    return plot({
      ...frame,
      marginTop: 4,
      marginLeft: Math.min(labelWidth, MAX_LABEL_WIDTH),
      x: valueAxis,
      y: { type: "band", domain: labels, label: null, tickSize: 0, tickFormat: shorten },
      marks: [gridX(grid), barX(points, { ...common, x: "y", y: "x", fill: "series" }), ruleX([0])],
    });
  }

  const step = Math.ceil(labels.length / fittingLabels);
  const categoryAxis = {
    ticks: labels.filter((_, index) => index % step === 0),
    tickFormat: shorten,
    label: chart.x.name,
  };
  const marks: Markish[] = [gridY(grid)];
  if (chart.type === "bar" && isGrouped) {
    marks.push(
      barY(points, { ...common, fx: "x", x: "series", fill: "series" }),
      ruleY([0]),
      axisFx({ ...categoryAxis, anchor: "bottom" }),
    );
    const x = { axis: null, domain: chart.series.map(({ name }) => name) };
    return plot({ ...frame, x, fx: { domain: labels }, y: valueAxis, marks });
  }
  if (chart.type === "bar") marks.push(barY(points, { ...common, fill: "series" }), ruleY([0]));
  if (chart.type === "scatter") {
    marks.push(dot(points, { ...common, fill: "series", fillOpacity: 0.7 }));
  }
  if (chart.type === "line") {
    const marker = points.length <= MAX_MARKED_POINTS ? "dot" : undefined;
    const sort = chart.x.scale === "category" ? undefined : "x";
    marks.push(lineY(points, { ...common, stroke: "series", strokeWidth: 2, marker, sort }));
  }
  if (chart.x.scale === "category") {
    const type = chart.type === "bar" ? "band" : "point";
    return plot({
      ...frame,
      x: { type, domain: labels },
      y: valueAxis,
      marks: [...marks, axisX(categoryAxis)],
    });
  }
  const xValues = points.map(({ x }) => Number(x));
  const x =
    chart.x.scale === "date"
      ? { label: null }
      : {
          label: chart.x.name,
          tickFormat: compactTickFormat(xValues) ?? integerTickFormat(xValues),
        };
  return plot({ ...frame, x, y: valueAxis, marks });
}

function toPoints({ x: axis, series }: Chart): Point[] {
  const toX = {
    number: Number,
    category: String,
    date: (x: string | number): Date => new Date(parseTime(x)),
  }[axis.scale];
  return series.flatMap(({ name, points }) =>
    points.map(([x, y]) => ({
      x: toX(x),
      y: y === null ? null : Number(y),
      series: name,
      tip: `${axis.name}: ${x}\n${name}: ${y}`,
    })),
  );
}

function compactTickFormat(values: number[]): ((tick: number) => string) | undefined {
  const { format } = new Intl.NumberFormat("en", {
    notation: "compact",
    maximumSignificantDigits: 5,
  });
  return values.some((value) => Math.abs(value) >= 100_000) ? format : undefined;
}

/** Integers are often years, so their ticks get no thousands separator and no fractions. */
function integerTickFormat(values: number[]): ((tick: number) => string) | undefined {
  if (!values.every(Number.isInteger)) return undefined;
  return (tick): string => (Number.isInteger(tick) ? String(tick) : "");
}

function shorten(label: string): string {
  const characters = [...label];
  const maxLength = Math.floor(MAX_LABEL_WIDTH / CHARACTER_WIDTH);
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join("")}…` : label;
}
