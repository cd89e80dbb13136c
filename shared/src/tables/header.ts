import { isMissing } from "./column.ts";
import { isDate } from "./dates.ts";
import { isNumber } from "./numbers.ts";
import type { Field } from "./sheet.ts";
import type { Row } from "./table.ts";

/** How far down the header may be. */
const MAX_TITLE_ROWS = 30;
/** The rows that {@link findHeader} needs. */
export const SAMPLED_ROWS = 200;

interface Shape {
  row: Row<Field>;
  kinds: Array<"empty" | "label" | "value">;
  filled: number;
  /** The cells up to the last that is filled. */
  span: number;
  isLabels: boolean;
}

/** The first row of the table among a sheet's first rows, and whether it holds the headings. */
export function findHeader(
  sample: Array<Row<Field>>,
): { row: Row<Field>; isHeader: boolean } | undefined {
  const shapes = sample.map(shapeOf);
  const span = usualSpan(shapes);
  const candidates = shapes.slice(0, MAX_TITLE_ROWS);
  let best =
    candidates.find((shape) => shape.span >= span && shape.filled >= Math.min(span, 2)) ??
    shapes[0];
  if (!best) return undefined;

  // Pairs such as "Account;12345", and group headings, are fuller than titles but not the fullest.
  for (const [index, shape] of candidates.entries()) {
    const [above, below] = [shapes[index - 1], shapes[index + 1]];
    if (!shape.isLabels || shape.row.line <= best.row.line || shape.filled <= best.filled) continue;
    const isWider = shape.span > best.span && (below?.span ?? 0) > best.span;
    if (isWider || (above === best && below?.isLabels === false)) best = shape;
  }
  return { row: best.row, isHeader: !isData(best, shapes[shapes.indexOf(best) + 1]) };
}

function shapeOf(row: Row<Field>): Shape {
  const kinds = row.cells.map((cell) => {
    const text = String(cell).trim();
    if (text === "") return "empty";
    const isValue = typeof cell !== "string" || isNumber(text) || isDate(text);
    return isValue ? "value" : "label";
  });
  return {
    row,
    kinds,
    filled: kinds.filter((kind) => kind !== "empty").length,
    span: kinds.findLastIndex((kind) => kind !== "empty") + 1,
    isLabels:
      !kinds.includes("value") &&
      row.cells.filter((cell) => cell && isMissing(String(cell))).length < 2,
  };
}

/** The commonest span beyond one cell, since titles and footnotes can outnumber a short table's rows. */
function usualSpan(shapes: Shape[]): number {
  const counts = new Map<number, number>();
  for (const { span, filled } of shapes)
    if (filled > 1) counts.set(span, (counts.get(span) ?? 0) + 1);
  const [[span, count] = [1, 0]] = [...counts].sort((a, b) => b[1] - a[1]);
  // One stray separator in a long list does not make it a table.
  return count === 1 && shapes.filter((shape) => shape.span === 1).length > 3 ? 1 : span;
}

/** Whether a row is just like the next. Years and dates can be headings, as in a pivot table. */
function isData({ kinds, row, isLabels }: Shape, next: Shape | undefined): boolean {
  if (isLabels || !next) return false;
  const isPeriod = (cell: Field | undefined): boolean =>
    /^(1[89]|2[01])\d\d$/.test(String(cell)) || isDate(String(cell));
  const values = kinds.flatMap((kind, index) => (kind === "value" ? [index] : []));
  if (values.every((index) => isPeriod(row.cells[index]) && !isPeriod(next.row.cells[index])))
    return false;
  return (
    values.length > 0 &&
    !kinds.some((kind, index) => kind === "label" && next.kinds[index] === "value")
  );
}

/** A name for each column, none empty and no two alike in any letter case. */
export function nameColumns(headings: readonly Field[]): string[] {
  const written = headings.map((heading) => String(heading).replace(/\s+/g, " ").trim());
  const reserved = new Set(written.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return written.map((heading, index) => {
    const base = heading || `column_${index + 1}`;
    let name = base;
    const isFree = (): boolean =>
      !taken.has(name.toLowerCase()) && (name === heading || !reserved.has(name.toLowerCase()));
    for (let copy = 2; !isFree(); copy += 1) name = `${base}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
