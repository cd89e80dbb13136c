import { ToolError } from "@org/mcp-shared";
import type { Cell } from "../sql/cells.ts";
import type { Axes } from "./axes.ts";
import type { Chart } from "./chart.ts";

/** The palette has this many colours that a reader can tell apart. */
const MAX_SERIES = 8;
const MAX_BARS = 400;

/** Sorts the rows into series. Rows are never summed, and a note counts any that are left out. */
export function planChart(axes: Axes, requested: { type?: Chart["type"]; title?: string }): Chart {
  const { x, y } = axes;
  const type = requested.type ?? defaultChartType(axes);
  const scale = type === "bar" ? "category" : x.scale;
  const series = buildSeries(axes, scale);
  if (type !== "scatter") for (const { points } of series) refuseDuplicateX(x.name, points);
  if (type === "bar" && x.cells.length * y.length > MAX_BARS) {
    throw new ToolError("too_large", `A chart has room for ${MAX_BARS} bars.`, {
      hint: 'Keep the largest with ORDER BY and LIMIT, or set "type" to line.',
    });
  }
  const nullXCount = scale === "category" ? 0 : x.cells.filter((cell) => cell === null).length;
  const yName = y.map(({ name }) => name).join(", ");
  return {
    title: requested.title ?? `${yName} by ${x.name}`,
    type,
    x: { name: x.name, scale },
    yName,
    series,
    notes: nullXCount > 0 ? [`Rows not drawn because ${x.name} is NULL: ${nullXCount}.`] : [],
  };
}

function defaultChartType({ x, series }: Axes): Chart["type"] {
  if (x.scale === "category") return "bar";
  const positions = new Set(x.cells.map((cell, row) => JSON.stringify([cell, series?.cells[row]])));
  return positions.size < x.cells.length && x.scale === "number" ? "scatter" : "line";
}

function buildSeries({ x, y, series }: Axes, scale: Chart["x"]["scale"]): Chart["series"] {
  const groups = new Map<string, Chart["series"][number]>();
  for (const [index, column] of y.entries()) {
    for (const [row, xValue] of x.cells.entries()) {
      if (xValue === null && scale !== "category") continue;
      const label = series && String(toChartValue(series.cells[row]));
      let name = label ?? column.name;
      if (label !== undefined && y.length > 1) name = `${label}: ${column.name}`;
      const isDuplicateName = y.slice(0, index).some((earlier) => earlier.name === column.name);
      const key = isDuplicateName ? `${name} (${index + 1})` : name;
      const group = groups.get(key) ?? { name: key, points: [] };
      const yValue = column.cells[row] ?? null;
      group.points.push([toChartValue(xValue), yValue === null ? null : toChartValue(yValue)]);
      groups.set(key, group);
    }
  }
  if (groups.size <= MAX_SERIES) return [...groups.values()];
  throw new ToolError(
    "too_large",
    `That makes ${groups.size} series, and the limit is ${MAX_SERIES}.`,
    { hint: 'Name fewer columns in "y", or keep the largest groups and sum the rest in SQL.' },
  );
}

function toChartValue(cell: Cell | undefined): string | number {
  return typeof cell === "number" ? cell : String(cell ?? "NULL");
}

/** With a repeated x value, bars would hide each other and a line would zigzag. */
function refuseDuplicateX(name: string, points: Chart["series"][number]["points"]): void {
  const seen = new Set<string | number>();
  for (const [xValue] of points) {
    if (seen.has(xValue)) {
      throw new ToolError(
        "invalid_arguments",
        `Several rows have ${JSON.stringify(xValue)} as ${name}.`,
        {
          hint: 'Use GROUP BY, name the column that tells them apart in "series", or set "type" to scatter.',
        },
      );
    }
    seen.add(xValue);
  }
}
