// Finds the reading order of a page whose text is set in columns. Columns are read one after the
// other and a table row by row, so the two have to be told apart.
import { type Row, type Segment, toRows } from "./geometry.ts";

const MIN_COLUMN_ROWS = 3;
/** A line of running text has at least this many characters, and most cells have fewer. */
const MIN_LINE_LENGTH = 18;
/** A line may start this many points to the left of its column's edge. */
const EDGE_TOLERANCE = 2;
const MAX_EDGES = 8;
const MAX_DEPTH = 12;

/** Splits a page into blocks that are each read from top to bottom, in reading order. */
export function splitColumns(segments: Segment[], depth = 0): Row[][] {
  if (segments.length === 0) return [];
  const rows = toRows(segments);
  const parts = depth < MAX_DEPTH ? findSplit(rows) : undefined;
  return parts ? parts.flatMap((part) => splitColumns(part, depth + 1)) : [rows];
}

/** Returns the text above two columns, the left one, the right one, and the text below them. */
function findSplit(rows: Row[]): Segment[][] | undefined {
  let best: { start: number; end: number; edge: number } | undefined;
  for (const edge of findEdges(rows.flat())) {
    for (const { start, end } of findBands(rows, edge)) {
      const isTaller = !best || end - start > best.end - best.start;
      if (isTaller && areColumns(rows.slice(start, end), edge)) best = { start, end, edge };
    }
  }
  if (!best) return undefined;
  const { start, end, edge } = best;
  const band = rows.slice(start, end).flat();
  return [
    rows.slice(0, start).flat(),
    band.filter(({ left }) => left < edge),
    band.filter(({ left }) => left >= edge),
    rows.slice(end).flat(),
  ];
}

/** Returns the positions at which the most lines start. A column may begin at each. */
function findEdges(segments: Segment[]): number[] {
  const counts = new Map<number, number>();
  for (const { left } of segments)
    counts.set(Math.round(left), (counts.get(Math.round(left)) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count > 1)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_EDGES)
    .map(([left]) => left - EDGE_TOLERANCE);
}

/** Returns the runs of rows in which no text crosses `edge`. */
function findBands(rows: Row[], edge: number): Array<{ start: number; end: number }> {
  const bands: Array<{ start: number; end: number }> = [];
  let start = 0;
  for (let end = 0; end <= rows.length; end++) {
    if (rows[end]?.every(({ left, right }) => left >= edge || right <= edge)) continue;
    if (end - start >= MIN_COLUMN_ROWS) bands.push(trimBand(rows, start, end, edge));
    start = end + 1;
  }
  return bands;
}

/** Leaves out a page's header and footer, and a heading that follows both columns. */
function trimBand(
  rows: Row[],
  from: number,
  to: number,
  edge: number,
): { start: number; end: number } {
  const isFarAbove = (index: number): boolean => {
    const upper = rows[index]?.[0];
    const lower = rows[index + 1]?.[0];
    return (
      !!upper && !!lower && upper.baseline - lower.baseline > 2 * Math.max(upper.size, lower.size)
    );
  };
  const start = from === 0 && isFarAbove(0) ? 1 : from;
  let end = to === rows.length && isFarAbove(to - 2) ? to - 1 : to;
  const lastOnRight = rows
    .slice(start, end)
    .flat()
    .findLast(({ left }) => left >= edge);
  const followsColumns = ({ left, order }: Segment): boolean =>
    left < edge && order > (lastOnRight?.order ?? Number.POSITIVE_INFINITY);
  const last = end;
  while (end > start && rows[end - 1]?.every(followsColumns)) end -= 1;
  // On a page that is drawn row by row, the end of a longer left column is drawn last too.
  return { start, end: isDrawnInColumns(rows.slice(start, end), edge) ? end : last };
}

function areColumns(band: Row[], edge: number): boolean {
  const leftLines = band.flatMap((row) => row.findLast(({ left }) => left < edge) ?? []);
  const rightLines = band.flatMap((row) => row.find(({ left }) => left >= edge) ?? []);
  const sides = [leftLines, rightLines];
  if (sides.some((lines) => lines.length < 2)) return false;
  if (!sides.every((lines) => share(lines, ({ text }) => isLong(text)) >= 0.4)) return false;
  if (!isDrawnInColumns(band, edge)) return sides.every(isRunningText) && isEvenlySpaced(band);
  // A table may be drawn in columns too, but then every row has a short cell and text on both sides.
  const isGrid = leftLines.length === band.length && rightLines.length === band.length;
  return !isGrid || band.some((row) => row.every(({ text }) => isLong(text)));
}

/** Most programs draw one column after the other, and a table row by row. */
function isDrawnInColumns(band: Row[], edge: number): boolean {
  const drawn = band.flat().sort((a, b) => a.order - b.order);
  const crossings = drawn.filter(
    ({ left }, index) => left < edge !== (drawn[index - 1]?.left ?? left) < edge,
  );
  if (crossings.length <= 1) return true;
  // A table whose cells have several lines crosses twice in each of its rows, and a page of columns
  // only for a figure or a footnote.
  return crossings.length <= 3 && band.length >= 8 * crossings.length;
}

/** In running text, most lines fill the column and go on with the sentence of the line before. */
function isRunningText(lines: Segment[]): boolean {
  const widest = lines.reduce((most, { left, right }) => Math.max(most, right - left), 0);
  return (
    lines.length >= MIN_COLUMN_ROWS &&
    share(lines, ({ left, right }) => right - left > 0.7 * widest) >= 0.7 &&
    share(lines, ({ text }) => /^\p{Ll}.* .* /u.test(text)) >= 0.5
  );
}

/** The rows of a table are set apart by gaps that go across both sides. */
function isEvenlySpaced(band: Row[]): boolean {
  const firsts = band.flatMap((row) => row.slice(0, 1));
  const steps = firsts
    .slice(1)
    .map((line, index) => (firsts[index]?.baseline ?? 0) - line.baseline);
  const usual = steps.toSorted((a, b) => a - b)[Math.floor(steps.length / 2)] ?? 0;
  return share(steps, (step) => step > 1.15 * usual) < 0.1;
}

function isLong(text: string): boolean {
  // A Chinese, Japanese or Korean character is as wide as two letters.
  return text.length * (/[\u3000-\ud7ff]/.test(text) ? 2 : 1) >= MIN_LINE_LENGTH;
}

function share<Item>(items: Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / items.length;
}
