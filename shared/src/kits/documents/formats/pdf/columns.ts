// Finds the reading order of a page whose text is set in columns. Columns are read one after the
// other and a table row by row, so the two have to be told apart.
import { type Row, type Segment, toRows } from "./geometry.ts";

const MIN_COLUMN_ROWS = 3;
/** A line of running text has at least this many characters, and most cells have fewer. */
const MIN_LINE_LENGTH = 18;
/** Few cells of a table have this many lines of running text. */
const MAX_CELL_LINES = 8;
/** A line may start this many points to the left of its column's edge. */
const EDGE_TOLERANCE = 2;
const MAX_EDGES = 12;
const MAX_DEPTH = 12;

/** Rows that follow each other, and in which no text crosses the position `edge`. */
interface Band {
  rows: Row[];
  edge: number;
}

/** Splits a page into blocks that are each read from top to bottom, in reading order. */
export function splitColumns(segments: Segment[], depth = 0): Row[][] {
  if (segments.length === 0) return [];
  const rows = toRows(segments);
  const [tallest] = findEdges(segments)
    .flatMap((edge) => findBands(rows, edge))
    .flatMap((band) => findDrawnColumns(band) ?? (hasRunningText(band) ? band : []))
    .sort((a, b) => b.rows.length - a.rows.length);
  if (!tallest || depth === MAX_DEPTH) return [rows];
  const start = rows.indexOf(tallest.rows[0] ?? []);
  const parts = [
    rows.slice(0, start).flat(),
    tallest.rows.flat().filter(({ left }) => left < tallest.edge),
    tallest.rows.flat().filter(({ left }) => left >= tallest.edge),
    rows.slice(start + tallest.rows.length).flat(),
  ];
  return parts.flatMap((part) => splitColumns(part, depth + 1));
}

/** Returns the positions at which the most long lines start. A column may begin at each. */
function findEdges(segments: Segment[]): number[] {
  const counts = new Map<number, number>();
  for (const { left } of segments.filter(isLong)) {
    counts.set(Math.round(left), (counts.get(Math.round(left)) ?? 0) + 1);
  }
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_EDGES)
    .map(([left]) => left - EDGE_TOLERANCE);
}

function findBands(rows: Row[], edge: number): Band[] {
  const bands: Row[][] = [[]];
  for (const [index, row] of rows.entries()) {
    // A header or a footer is no part of the columns, even if it leaves their gap free.
    const isMargin =
      (index === 0 && areFarApart(row, rows[1])) ||
      (index === rows.length - 1 && areFarApart(rows[index - 1], row));
    if (isMargin || row.some(({ left, right }) => left < edge && right > edge)) bands.push([]);
    else bands.at(-1)?.push(row);
  }
  return bands
    .filter((band) => band.length >= MIN_COLUMN_ROWS)
    .map((band) => ({ rows: band, edge }));
}

function areFarApart([upper]: Row = [], [lower]: Row = []): boolean {
  if (!upper || !lower) return false;
  return upper.baseline - lower.baseline > 2 * Math.max(upper.size, lower.size);
}

/**
 * Most programs draw one column after the other, and a table row by row. So two long stretches that
 * are each drawn without crossing the edge, and that stand side by side, are columns.
 */
function findDrawnColumns({ rows, edge }: Band): Band | undefined {
  const isOnLeft = (segment: Segment | undefined): boolean => !!segment && segment.left < edge;
  const stretches: Segment[][] = [];
  for (const segment of rows.flat().sort((a, b) => a.order - b.order)) {
    const last = stretches.at(-1);
    if (last && isOnLeft(last[0]) === isOnLeft(segment)) last.push(segment);
    else stretches.push([segment]);
  }
  stretches.sort((a, b) => countLong(b) - countLong(a));
  const left = stretches.find(([first]) => isOnLeft(first));
  const right = stretches.find(([first]) => !isOnLeft(first));
  if (!left || !right) return undefined;

  const lengths = [countLong(left), countLong(right)];
  const mayBeCells = stretches.length > 3 && Math.max(...lengths) < MAX_CELL_LINES;
  if (mayBeCells || Math.min(...lengths) < 2) return undefined;
  const leftRange = findRange(rows, left);
  const rightRange = findRange(rows, right);
  if (leftRange.end <= rightRange.start + 1 || rightRange.end <= leftRange.start + 1) {
    return undefined;
  }
  const columnRows = rows.slice(
    Math.min(leftRange.start, rightRange.start),
    Math.max(leftRange.end, rightRange.end),
  );
  // A table may be drawn in columns too, but then each row has a short cell and text on both sides.
  const isTable = columnRows.every(
    (row) => isOnLeft(row[0]) && !isOnLeft(row.at(-1)) && !row.every(isLong),
  );
  return isTable ? undefined : { rows: columnRows, edge };
}

function findRange(rows: Row[], segments: Segment[]): { start: number; end: number } {
  const wanted = new Set(segments);
  const hasOne = (row: Row): boolean => row.some((segment) => wanted.has(segment));
  return { start: rows.findIndex(hasOne), end: rows.findLastIndex(hasOne) + 1 };
}

/** On a page that is drawn line by line, only the text itself shows that it is in columns. */
function hasRunningText({ rows, edge }: Band): boolean {
  const leftLines = rows.flatMap((row) => row.findLast(({ left }) => left < edge) ?? []);
  const rightLines = rows.flatMap((row) => row.find(({ left }) => left >= edge) ?? []);
  return isRunningText(leftLines) && isRunningText(rightLines) && isEvenlySpaced(rows);
}

/** In running text, most lines fill the column and go on with the sentence of the line before. */
function isRunningText(lines: Segment[]): boolean {
  const widest = lines.reduce((most, { left, right }) => Math.max(most, right - left), 0);
  return (
    countLong(lines) >= MIN_COLUMN_ROWS &&
    share(lines, ({ left, right }) => right - left > 0.7 * widest) >= 0.7 &&
    share(lines, ({ text }) => /^\p{Ll}\S* \S+ /u.test(text)) >= 0.5
  );
}

/** The rows of a table are set apart by gaps that go across both sides. */
function isEvenlySpaced(rows: Row[]): boolean {
  const baselines = rows.map(([first]) => first?.baseline ?? 0);
  const steps = baselines.slice(1).map((baseline, index) => (baselines[index] ?? 0) - baseline);
  const usual = steps.toSorted((a, b) => a - b)[Math.floor(steps.length / 2)] ?? 0;
  return share(steps, (step) => step > 1.15 * usual) < 0.1;
}

function isLong({ text }: Segment): boolean {
  // A Chinese, Japanese or Korean character is as wide as two letters.
  return text.length * (/[\u3000-\ud7ff]/.test(text) ? 2 : 1) >= MIN_LINE_LENGTH;
}

function countLong(segments: Segment[]): number {
  return segments.filter(isLong).length;
}

function share<Item>(items: Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / items.length;
}
