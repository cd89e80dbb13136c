/** Where in a document some text stands. All numbers count from 1. */
export interface Place {
  /** In the document's text, or in the source of HTML. */
  line: number;
  page?: number;
  sheet?: string;
  row?: number;
}

export interface Line extends Place {
  text: string;
  /** Set on a line that announces a page or a sheet, and so is none of the author's text. */
  isMark?: true;
}

export type UnnumberedLine = Omit<Line, "line">;
