import { isMissing } from "./column.ts";
import { isDate } from "./dates.ts";
import { readsLikeHeadings } from "./heading-words.ts";
import { isNumber } from "./numbers.ts";
import type { Field } from "./sheet.ts";
import { followsBlank, type Row } from "./table.ts";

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

export interface Header {
  /** The table's first row, or the lower of two rows of headings. */
  row: Row<Field>;
  /** Nothing if the row is data. */
  headings: Field[] | undefined;
  /** Why another row could hold the headings. */
  doubt?: string | undefined;
}

/** Where the table starts among a sheet's first rows. */
export function findHeader(sample: Array<Row<Field>>): Header | undefined {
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
    if (!shape.isLabels || shape.row.line <= best.row.line) continue;
    const headsValues = below !== undefined && headsValuesOf(shape, below);
    const isBelowGroups = above === best && repeats(best).size > 0 && repeats(shape).size > 0;
    const isBelowPairs: boolean =
      !best.isLabels && best.span <= 2 && shape.row.line > (above?.row.line ?? 0) + 1;
    if (headsValues && (isBelowGroups || isBelowPairs) && shape.span >= span) best = shape;
    if (shape.filled <= best.filled) continue;
    const isWider = shape.span > best.span && (below?.span ?? 0) > best.span;
    if (isWider || (above === best && headsValues && !isStray(shapes, index))) best = shape;
  }
  return headerAt(best, shapes);
}

function headerAt(best: Shape, shapes: Shape[]): Header {
  const index = shapes.indexOf(best);
  const [previous, next] = [shapes[index - 1], shapes[index + 1]];
  const above =
    previous?.row.line === best.row.line - 1 && previous.filled > 1 ? previous : undefined;
  const isFirstRecord = isData(best, next);

  // Headings that are narrower than the rows, because the last column has none.
  const isAllText = shapes.slice(index).every(({ isLabels }) => isLabels) && next !== undefined;
  const fits =
    above?.isLabels && above.row.cells.length >= best.span && above.filled > best.span / 2;
  if (above && fits && (isFirstRecord || isAllText)) {
    const doubt = `Line ${above.row.line} was taken for the headings, though it has fewer than line ${best.row.line}, which is a row.`;
    return { row: above.row, headings: above.row.cells, doubt: isFirstRecord ? undefined : doubt };
  }
  if (above && !isFirstRecord && repeats(best).size > 0) {
    return { row: best.row, headings: joinHeadings(above, best) };
  }
  if (isFirstRecord) return { row: best.row, headings: undefined };
  return belowWideTitle(shapes.slice(index)) ?? { row: best.row, headings: best.row.cells };
}

/** A title that fills every column looks like a header, above all where no column has values. */
function belowWideTitle([top, next, ...rest]: Shape[]): Header | undefined {
  const [first] = rest;
  if (!top || !first || !next?.isLabels || top.filled < 2 || next.filled < top.filled) {
    return undefined;
  }
  if (readsLikeHeadings(top.row.cells)) return undefined;
  // The rows of a data dictionary read like headings too.
  const hasHeading = ({ row }: Shape): boolean =>
    row.cells.some((cell) => readsLikeHeadings([cell]));
  const isMerged = new Set(top.row.cells).size === 1;
  const standsApart = followsBlank(next.row, top.row) && !followsBlank(first.row, next.row);
  const byShape = isMerged || standsApart;
  const byWords = readsLikeHeadings(next.row.cells) && !hasHeading(first);
  // Either sign alone is also found in clean files: "Kansas City" reads like a heading.
  if (byShape && byWords) {
    const doubt = `Line ${top.row.line} is left out as a title, since line ${next.row.line} reads like headings.`;
    return { row: next.row, headings: next.row.cells, doubt };
  }
  if (!byWords && !(byShape && rest.every(({ isLabels }) => isLabels))) return undefined;
  const doubt = `Line ${top.row.line} was taken for the headings. If it is a title, they are in line ${next.row.line}, which is a row: ask the user to remove the title.`;
  return { row: top.row, headings: top.row.cells, doubt };
}

function headsValuesOf({ kinds, row }: Shape, below: Shape): boolean {
  return kinds.some(
    (kind, index) =>
      kind === "label" && below.kinds[index] === "value" && !isMissing(String(row.cells[index])),
  );
}

/** Whether the values in the row after `index` are exceptions in columns of text. */
function isStray(shapes: Shape[], index: number): boolean {
  const rest = shapes.slice(index + 1);
  return rest.filter(({ isLabels }) => isLabels).length > rest.length / 2;
}

/** The labels that a row has more than once. */
function repeats({ row: { cells }, kinds }: Shape): Set<Field> {
  const seen = new Set<Field>();
  return new Set(
    cells.filter((cell, index) => kinds[index] !== "empty" && seen.size === seen.add(cell).size),
  );
}

/** "Q1" above "Units" is "Q1 Units". A merged cell holds its text only in its first column. */
function joinHeadings(groups: Shape, headings: Shape): Field[] {
  const repeated = repeats(headings);
  let group: Field = "";
  return headings.row.cells.map((heading, index) => {
    const above = groups.row.cells[index] ?? "";
    if (above !== "") group = above;
    if (heading === "") return above;
    return repeated.has(heading) ? `${group} ${heading}` : heading;
  });
}

export function shapeOf(row: Row<Field>): Shape {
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
  for (const { span, filled } of shapes) {
    if (filled > 1) counts.set(span, (counts.get(span) ?? 0) + 1);
  }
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
  if (values.every((index) => isPeriod(row.cells[index]) && !isPeriod(next.row.cells[index]))) {
    return false;
  }
  return (
    values.length > 0 &&
    !kinds.some((kind, index) => kind === "label" && next.kinds[index] === "value")
  );
}
