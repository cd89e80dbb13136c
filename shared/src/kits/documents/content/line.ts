/** The position of a line in a document. All numbers count from 1. */
export interface Position {
  /** The line number in the extracted text, or in the source for HTML. */
  line: number;
  page?: number;
  sheet?: string;
  row?: number;
}

/** A line of a document's text, with its position. */
export interface Line extends Position {
  text: string;
  /** Set on a line that the reader added to announce a page or a sheet. */
  isMark?: true;
}

export type UnnumberedLine = Omit<Line, "line">;
