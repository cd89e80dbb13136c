// Converts the charts and the SmartArt diagrams that documents and slides keep in parts of their own.
import { format as formatNumber, isDateFormat } from "numfmt";
import { BULLET, type Content, paragraph, placeholder, table } from "../content/content.ts";
import { renderInline } from "../content/render.ts";
import { child, children, descendants, type Element, textOf, toInteger } from "../markup/tree.ts";
import type { Part } from "./part.ts";
import { convertTextBody } from "./text.ts";

/** Office shows this many digits. Further digits are rounding errors of binary fractions. */
const SIGNIFICANT_DIGITS = 15;

/** The values of one series, or its categories, by their position. */
type Points = Map<number, string>;

/** Gives a chart's titles, and a table of the values that the chart was last drawn from. */
export function convertChart(reference: Element, from: Part): Content[] {
  const part = from.follow(reference.attributes.id);
  const chart = part?.xml();
  if (!part || !chart) return [placeholder("Chart")];
  const titles = descendants(chart, "title").map(
    (title) => renderInline(convertTextBody(child(title, "tx", "rich"), part)) || nameOf(title),
  );
  const heading = paragraph([placeholder("Chart", titles.filter(Boolean).join("; "))]);

  // Series that have the same categories share a table.
  const groups = new Map<string, { categories: Points; series: Element[] }>();
  for (const series of descendants(chart, "ser")) {
    const categories = readPoints(child(series, "cat") ?? child(series, "xVal"));
    const key = JSON.stringify([...categories]);
    const group = groups.get(key) ?? { categories, series: [] };
    group.series.push(series);
    groups.set(key, group);
  }
  return [
    heading,
    ...[...groups.values()].map(({ categories, series }) => tabulate(categories, series)),
  ];
}

function tabulate(categories: Points, series: Element[]): Content {
  const columns = [
    categories,
    ...series.map((one) => readPoints(child(one, "val") ?? child(one, "yVal"))),
  ];
  const positions = new Set(columns.flatMap((points) => [...points.keys()]));
  const rows = [...positions]
    .sort((a, b) => a - b)
    .map((position) => columns.map((points) => points.get(position) ?? ""));
  return table(
    [["", ...series.map(nameOf)], ...rows].map((row) => row.map((text) => ({ content: [text] }))),
  );
}

function nameOf(element: Element): string {
  return descendants(child(element, "tx"), "v").map(textOf).join(" ");
}

function readPoints(data: Element | undefined): Points {
  const points: Points = new Map();
  const [format] = descendants(data, "formatCode");
  for (const point of descendants(data, "pt")) {
    const position = toInteger(point.attributes.idx, 0);
    const stored = textOf(child(point, "v"));
    const value = format ? formatValue(stored, textOf(format)) : stored;
    // Categories in several levels have one point for each level, innermost first.
    points.set(position, points.has(position) ? `${value} ${points.get(position)}` : value);
  }
  return points;
}

function formatValue(stored: string, format: string): string {
  const number = Number(stored);
  if (!stored || !Number.isFinite(number)) return stored;
  if (isDateFormat(format)) return formatNumber("yyyy-mm-dd hh:mm", number).replace(" 00:00", "");
  const isPercent = format.includes("%");
  const shown = Number((isPercent ? number * 100 : number).toPrecision(SIGNIFICANT_DIGITS));
  return isPercent ? `${shown}%` : String(shown);
}

/** Gives the text of each box of a SmartArt diagram. */
export function convertDiagram(reference: Element, from: Part): Content[] {
  const part = from.follow(reference.attributes.dm);
  const boxes = part
    ? children(child(part.xml(), "ptLst")).map((point) => convertTextBody(child(point, "t"), part))
    : [];
  return [
    paragraph([placeholder("Diagram")]),
    ...boxes.map((box) => paragraph(box, { label: BULLET })),
  ];
}
