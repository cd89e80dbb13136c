import { nearest, ToolError } from "@org/mcp-shared";
import type { Cell } from "../sources/engine.ts";
import { NUMERAL } from "../sql/cells.ts";
import { type Chart, timeOf } from "./chart.ts";

export interface Column {
  name: string;
  cells: Cell[];
  scale: Chart["x"]["scale"];
}

/** The names that a caller chose. The rest follows from the result. */
export interface Choice {
  x?: string | undefined;
  y?: string[] | undefined;
  series?: string | undefined;
}

export interface Axes {
  x: Column;
  y: Column[];
  /** The column whose values split the rows into series. */
  series: Column | undefined;
}

export function chooseAxes(names: string[], rows: Cell[][], choice: Choice): Axes {
  const columns = names.map((name, index) => {
    const cells = rows.map((row) => row[index] ?? null);
    return { name, cells, scale: scaleOf(cells) };
  });
  const named = choice.y?.map((name) => findColumn(columns, name));
  const splitter = choice.series === undefined ? undefined : findColumn(columns, choice.series);
  const free = columns.filter((column) => column !== splitter && !named?.includes(column));
  const x = choice.x === undefined ? free[0] : findColumn(columns, choice.x);
  const others = free.filter((column) => column !== x);
  const y = named?.length ? named : others.filter(({ scale }) => scale === "number");
  if (!x || y.length === 0) {
    throw new ToolError("invalid_arguments", "A chart needs a column for x and one of numbers.", {
      hint: `The result has: ${names.join(", ")}. Select a label, then COUNT(*) or SUM(…).`,
    });
  }
  for (const { name, cells } of y) {
    const text = cells.find((cell) => cell !== null && !isNumber(cell));
    if (text === undefined) continue;
    throw new ToolError(
      "invalid_arguments",
      `"${name}" holds ${JSON.stringify(text)}, which is no finite number.`,
      { hint: 'Name columns of numbers in "y", or filter that row out.' },
    );
  }
  const repeats = new Set(x.cells).size < rows.length;
  const label = repeats ? others.find(({ scale }) => scale === "category") : undefined;
  return { x, y, series: splitter ?? label };
}

function isNumber(cell: Cell): boolean {
  return typeof cell === "number" || (typeof cell === "string" && NUMERAL.test(cell));
}

function scaleOf(cells: Cell[]): Column["scale"] {
  const values = cells.filter((cell) => cell !== null);
  if (values.every(isNumber)) return "number";
  return values.every((cell) => !Number.isNaN(timeOf(String(cell)))) ? "date" : "category";
}

function findColumn(columns: Column[], wanted: string): Column {
  const found =
    columns.find(({ name }) => name === wanted) ??
    columns.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (found) return found;
  const names = columns.map(({ name }) => name);
  throw new ToolError("not_found", `The result has no column "${wanted}".`, {
    hint: `The nearest is "${nearest(wanted, names)}". It has: ${names.join(", ")}.`,
  });
}
