import { nearest, ToolError } from "@org/mcp-shared";
import { type Cell, NUMERIC_STRING } from "../sql/cells.ts";
import { type Chart, parseTime } from "./chart.ts";

export interface Column {
  name: string;
  cells: Cell[];
  scale: Chart["x"]["scale"];
}

/** The column names that the caller chose. What is left out is inferred from the result. */
export interface AxisChoice {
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

/** Assigns the result's columns to x, y and series, and checks that the y columns hold numbers. */
export function chooseAxes(names: string[], rows: Cell[][], choice: AxisChoice): Axes {
  const columns = names.map((name, index) => {
    const cells = rows.map((row) => row[index] ?? null);
    return { name, cells, scale: inferScale(cells) };
  });
  const chosenY = choice.y?.map((name) => findColumn(columns, name));
  const seriesColumn = choice.series === undefined ? undefined : findColumn(columns, choice.series);
  const unassigned = columns.filter(
    (column) => column !== seriesColumn && !chosenY?.includes(column),
  );
  const x = choice.x === undefined ? unassigned[0] : findColumn(columns, choice.x);
  const others = unassigned.filter((column) => column !== x);
  const y = chosenY?.length ? chosenY : others.filter(({ scale }) => scale === "number");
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
  // If x values repeat, a text column probably tells the series apart.
  const hasRepeatedX = new Set(x.cells).size < rows.length;
  const label = hasRepeatedX ? others.find(({ scale }) => scale === "category") : undefined;
  return { x, y, series: seriesColumn ?? label };
}

function isNumber(cell: Cell): boolean {
  return typeof cell === "number" || (typeof cell === "string" && NUMERIC_STRING.test(cell));
}

function inferScale(cells: Cell[]): Column["scale"] {
  const values = cells.filter((cell) => cell !== null);
  if (values.every(isNumber)) return "number";
  return values.every((cell) => !Number.isNaN(parseTime(String(cell)))) ? "date" : "category";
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
