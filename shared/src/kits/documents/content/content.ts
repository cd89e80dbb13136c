// The model that each format is converted to, so that all formats show the same thing the same way.

/** A string is text, in which `\n` is a line break. */
export type Content = string | Span | Paragraph | Table;

/** Content with a meaning that plain text lacks. The renderer writes it between two delimiters. */
export interface Span extends Delimiters {
  kind: "span";
  content: Content[];
}

export interface Delimiters {
  open: string;
  close: string;
}

export interface Paragraph extends ParagraphStyle {
  kind: "paragraph";
  content: Content[];
}

interface ParagraphStyle {
  headingLevel?: number | undefined;
  /** The bullet or number of a list item or of a numbered heading. */
  label?: string | undefined;
  /** How many lists the paragraph is indented by. */
  depth?: number | undefined;
  /** Without this flag, runs of spaces collapse as they do in HTML. */
  keepsSpaces?: boolean;
}

/** A grid in which every position has an entry, also a position that a merged cell covers. */
export interface Table {
  kind: "table";
  rows: Content[][][];
}

export interface Cell {
  content: Content[];
  columnSpan?: number;
  rowSpan?: number;
}

export const SUPERSCRIPT: Delimiters = { open: "^{", close: "}" };
export const SUBSCRIPT: Delimiters = { open: "_{", close: "}" };
export const STRUCK: Delimiters = { open: "~~", close: "~~" };
export const HIDDEN: Delimiters = labelled("Hidden");
export const BULLET = "-";
export const MERGED_LEFT = "[merged ←]";
export const MERGED_UP = "[merged ↑]";
/** HTML has the same limit. Without one, a few bytes could ask for a row of any length. */
export const MAX_COLUMN_SPAN = 1000;

/** Returns the delimiters for text such as `[Comment by Ann: …]`. */
export function labelled(label: string, author?: string): Delimiters {
  return { open: `[${label}${author ? ` by ${author}` : ""}: `, close: "]" };
}

/** Wraps `content` in each pair of delimiters that is given. The first pair is the innermost. */
export function span(
  content: Content[],
  ...pairs: Array<Delimiters | false | undefined>
): Content[] {
  return pairs.reduce<Content[]>(
    (inner, pair) =>
      pair && inner.length > 0 ? [{ kind: "span", ...pair, content: inner }] : inner,
    content,
  );
}

export function paragraph(content: Content[], style: ParagraphStyle = {}): Paragraph {
  return { kind: "paragraph", content, ...style };
}

/** Shows the address of a link that leads out of the document. */
export function link(content: Content[], address: string | undefined): Content[] {
  const isExternal = address !== undefined && /^(https?|ftp|mailto):/i.test(address);
  return span(content, isExternal && { open: "[", close: `](${address})` });
}

/** Stands for something that text cannot show, such as `[Picture: A map of the site]`. */
export function placeholder(kind: string, description?: string): string {
  const text = description?.replace(/\s+/g, " ").trim();
  return text ? `[${kind}: ${text}]` : `[${kind}]`;
}

export function checkbox(isChecked: boolean): string {
  return isChecked ? "[x]" : "[ ]";
}

/** Lays out cells as HTML does: a row does not list the positions that a merged cell covers. */
export function table(cells: Cell[][]): Table {
  const rows: Content[][][] = cells.map(() => []);
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const { content, columnSpan = 1, rowSpan = 1 } of cells[top] ?? []) {
      while (row[left]) left += 1;
      const right = left + Math.min(Math.max(columnSpan, 1), MAX_COLUMN_SPAN);
      for (const covered of rows.slice(top, top + Math.max(rowSpan, 1))) {
        for (let column = left; column < right; column++) {
          covered[column] = [covered === row ? MERGED_LEFT : MERGED_UP];
        }
      }
      row[left] = content;
    }
  }
  return { kind: "table", rows: rows.map((row) => Array.from(row, (cell) => cell ?? [])) };
}
