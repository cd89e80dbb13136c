// Writes rows as lines. A PDF does not say what is a table, so rows with gaps in the same places are
// taken for one, and each piece of text is put in the column that it stands in.
import { MERGED_LEFT } from "../../content/content.ts";
import { type Extent, overlaps, type Row, type Segment } from "./geometry.ts";

// All distances are in ems.
const PARAGRAPH_STEP = 1.9;
const MAX_ROW_STEP = 4;
/** Outside a table, a gap of this width becomes a tab. */
const TAB_GAP = 2;
/** Text that stands in more columns than this is the labels of a drawing. */
const MAX_COLUMNS = 100;
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;
const LIST_LABEL = /^([•◦▪■●○‣∙·\uf000-\uf0ff]|\(?(\d{1,3}|[a-z]|[ivx]+)[.)])$/;

export function renderRows(rows: Row[]): string[] {
  const lines: string[] = [];
  const joined = rows.map(joinListLabel);
  let previous: Row | undefined;
  for (const group of groupRows(joined)) {
    if (previous && stepBetween(previous, group[0]) > PARAGRAPH_STEP) lines.push("");
    const columns = group.length > 1 ? findColumns(group) : undefined;
    for (const [index, row] of group.entries()) {
      lines.push(columns ? renderCells(row, columns, index === 0) : renderLine(row));
    }
    previous = group.at(-1);
  }
  return lines;
}

/** The bullet or number of a list item is no cell. */
function joinListLabel(row: Row): Row {
  const [label, item] = row;
  if (!label || !item || row.length > 2 || !LIST_LABEL.test(label.text)) return row;
  return [{ ...item, left: label.left, text: `${label.text} ${item.text}` }];
}

/** Returns the rows of each table as one group, and every other row as a group of its own. */
function groupRows(rows: Row[]): Row[][] {
  const groups: Row[][] = [];
  for (let start = 0; start < rows.length; ) {
    const end = findTableEnd(rows, start);
    groups.push(rows.slice(start, end));
    start = end;
  }
  return groups;
}

function findTableEnd(rows: Row[], start: number): number {
  let fullest = rows[start] ?? [];
  let end = start + 1;
  if (fullest.length < 2) return end;
  let widestStep = 0;
  for (let index = end; index < rows.length; index++) {
    const row = rows[index] ?? [];
    const step = stepBetween(rows[index - 1], row);
    const isSetApart = widestStep > 0 && step > PARAGRAPH_STEP && step > 1.5 * widestStep;
    const covered = (segment: Segment): number =>
      fullest.filter((cell) => overlaps(cell, segment)).length;
    // After a gap, only a row that fits the columns goes on with the table.
    const fits = row.every((segment) => covered(segment) <= 1);
    if (step > MAX_ROW_STEP || (!fits && (row.length === 1 || isSetApart))) break;
    if (
      isSetApart &&
      row.length === 1 &&
      rows[index + 1]?.some((segment) => covered(segment) !== 1)
    ) {
      break;
    }
    if (!isSetApart) widestStep = Math.max(widestStep, step);
    // A last row with text only in the first column reads the same outside the table.
    if (row.length > 1 || row.some(({ left }) => left > (fullest[0]?.right ?? 0))) end = index + 1;
    if (row.length >= fullest.length) fullest = row;
  }
  return end;
}

function stepBetween(upper: Row | undefined, lower: Row | undefined): number {
  const a = upper?.[0];
  const b = lower?.[0];
  return a && b ? (a.baseline - b.baseline) / Math.max(a.size, b.size) : 0;
}

function findColumns(rows: Row[]): Extent[] | undefined {
  const columns: Extent[] = [];
  // The fullest rows come first, so that a cell which spans columns does not join them.
  for (const row of rows.toSorted((a, b) => b.length - a.length)) {
    for (const segment of row) {
      const [column, second] = columns.filter((known) => overlaps(known, segment));
      if (second) continue;
      if (!column) {
        columns.push({ left: segment.left, right: segment.right });
      } else if (!row.some((other) => other !== segment && overlaps(column, other))) {
        column.left = Math.min(column.left, segment.left);
        column.right = Math.max(column.right, segment.right);
      }
      if (columns.length > MAX_COLUMNS) return undefined;
    }
  }
  return joinHeadings(
    columns.sort((a, b) => a.left - b.left),
    rows,
  );
}

/**
 * A heading on the left of its cell may not overlap the numbers on the right of theirs. Such a
 * heading has no values, and the column beside it has no heading, so the two are one column.
 */
function joinHeadings(columns: Extent[], [header = [], ...body]: Row[]): Extent[] {
  const values = body.flat();
  const isIn = (segments: Segment[], column: Extent): boolean =>
    segments.some((segment) => overlaps(segment, column));
  // A table that goes on from the page before starts with values, which must stay in their columns.
  const headings = header.filter(({ text }) => !/\d/.test(text));
  const belongTogether = (a: Extent, b: Extent): boolean =>
    isIn(headings, a) && !isIn(values, a) && !isIn(header, b);
  const joined: Extent[] = [];
  for (const column of columns) {
    const last = joined.at(-1);
    if (last && (belongTogether(last, column) || belongTogether(column, last))) {
      last.right = column.right;
    } else joined.push(column);
  }
  return joined;
}

function renderCells(row: Row, columns: Extent[], isHeader: boolean): string {
  const cells = columns.map(() => "");
  for (const segment of row) {
    const first = Math.max(
      columns.findIndex((column) => column.right >= segment.left),
      0,
    );
    const last = columns.findLastIndex((column) => overlaps(column, segment));
    const before = cells[first];
    cells[first] = before && before !== MERGED_LEFT ? `${before} ${segment.text}` : segment.text;
    // The last text of a row is often a remark that only runs on into empty cells.
    if (isHeader || segment !== row.at(-1)) cells.fill(MERGED_LEFT, first + 1, last + 1);
  }
  return cells.join("\t").trimEnd();
}

function renderLine(row: Row): string {
  const isReversed = row.every(({ text }) => RIGHT_TO_LEFT.test(text));
  const parts = row.flatMap(({ text, left, size }, index) => {
    const gap = (left - (row[index - 1]?.right ?? left)) / size;
    return index === 0 ? [text] : [gap > TAB_GAP ? "\t" : " ", text];
  });
  return (isReversed ? parts.reverse() : parts).join("");
}
