/** A rectangle in points. As in PDF, `top` is greater than `bottom`. */
export interface Box {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The horizontal range that something covers. */
export type Extent = Pick<Box, "left" | "right">;

/** A piece of one line of text that has no wide gap in it, such as the text of a table's cell. */
export interface Segment extends Extent {
  text: string;
  baseline: number;
  /** The font size. Distances in the layout are measured in this unit, the em. */
  size: number;
  /** Segments that the page draws later have a higher number. */
  order: number;
}

/** The segments that share a baseline, from left to right. */
export type Row = Segment[];

/** Baselines that differ by less than this many ems are in one row. */
const ROW_TOLERANCE = 0.45;

export function boxAround(xs: number[], ys: number[]): Box {
  return {
    left: Math.min(...xs),
    right: Math.max(...xs),
    bottom: Math.min(...ys),
    top: Math.max(...ys),
  };
}

/** Turns a box around the origin, so that text which runs at `degrees` runs from left to right. */
export function rotate(box: Box, degrees: number): Box {
  if (degrees === 0) return box;
  const cos = Math.cos((degrees * Math.PI) / 180);
  const sin = Math.sin((degrees * Math.PI) / 180);
  const corners = [box.left, box.right].flatMap((x) =>
    [box.bottom, box.top].map((y) => ({ x, y })),
  );
  return boxAround(
    corners.map(({ x, y }) => x * cos + y * sin),
    corners.map(({ x, y }) => y * cos - x * sin),
  );
}

export function overlaps(a: Extent, b: Extent): boolean {
  return a.left < b.right && b.left < a.right;
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.bottom && y <= box.top;
}

/** Groups segments into rows, from the top of the page down. */
export function toRows(segments: Segment[]): Row[] {
  const rows: Row[] = [];
  for (const segment of segments.toSorted((a, b) => b.baseline - a.baseline)) {
    const row = rows.at(-1);
    const first = row?.[0];
    const reach =
      ROW_TOLERANCE *
      Math.min(Math.max(segment.size, first?.size ?? 0), 2 * segment.size, 2 * (first?.size ?? 0));
    if (row && first && first.baseline - segment.baseline < reach) row.push(segment);
    else rows.push([segment]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}
