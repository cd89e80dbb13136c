import { ToolError } from "@org/mcp-shared";
import type { Cell } from "../sources/engine.ts";
import type { Axes } from "./axes.ts";
import type { Chart } from "./chart.ts";

/** As many as there are colours that can be told apart. */
const MAX_SERIES = 8;
const MAX_BARS = 400;

/** Sorts the rows into series. Nothing is summed or dropped without a word. */
export function planChart(axes: Axes, wanted: { type?: Chart["type"]; title?: string }): Chart {
  const { x, y } = axes;
  const type = wanted.type ?? typeFor(axes);
  const scale = type === "bar" ? "category" : x.scale;
  const series = seriesOf(axes, scale);
  if (type !== "scatter") for (const { points } of series) refuseRepeats(x.name, points);
  if (type === "bar" && x.cells.length * y.length > MAX_BARS) {
    throw new ToolError("too_large", `A chart has room for ${MAX_BARS} bars.`, {
      hint: 'Keep the largest with ORDER BY and LIMIT, or set "type" to line.',
    });
  }
  const unplaced = scale === "category" ? 0 : x.cells.filter((cell) => cell === null).length;
  const yName = y.map(({ name }) => name).join(", ");
  return {
    title: wanted.title ?? `${yName} by ${x.name}`,
    type,
    x: { name: x.name, scale },
    yName,
    series,
    notes: unplaced > 0 ? [`Rows not drawn because ${x.name} is NULL: ${unplaced}.`] : [],
  };
}

function typeFor({ x, series }: Axes): Chart["type"] {
  if (x.scale === "category") return "bar";
  const places = new Set(x.cells.map((cell, row) => JSON.stringify([cell, series?.cells[row]])));
  return places.size < x.cells.length && x.scale === "number" ? "scatter" : "line";
}

function seriesOf({ x, y, series }: Axes, scale: Chart["x"]["scale"]): Chart["series"] {
  const groups = new Map<string, Chart["series"][number]>();
  for (const [index, column] of y.entries()) {
    for (const [row, place] of x.cells.entries()) {
      if (place === null && scale !== "category") continue;
      const label = series && String(spell(series.cells[row]));
      const name =
        label === undefined ? column.name : y.length > 1 ? `${label}: ${column.name}` : label;
      const isTaken = y.slice(0, index).some((earlier) => earlier.name === column.name);
      const key = isTaken ? `${name} (${index + 1})` : name;
      const group = groups.get(key) ?? { name: key, points: [] };
      const height = column.cells[row] ?? null;
      group.points.push([spell(place), height === null ? null : spell(height)]);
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

function spell(cell: Cell | undefined): string | number {
  return typeof cell === "number" ? cell : String(cell ?? "NULL");
}

/** Bars would hide each other, and a line would zigzag. */
function refuseRepeats(name: string, points: Chart["series"][number]["points"]): void {
  const seen = new Set<string | number>();
  for (const [place] of points) {
    if (seen.has(place)) {
      throw new ToolError(
        "invalid_arguments",
        `Several rows have ${JSON.stringify(place)} as ${name}.`,
        {
          hint: 'Use GROUP BY, name the column that tells them apart in "series", or set "type" to scatter.',
        },
      );
    }
    seen.add(place);
  }
}
