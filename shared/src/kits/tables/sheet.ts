import type { Row } from "./table.ts";

/** Text as it was written, or a value that the file itself has typed. An empty cell is "". */
export type Field = string | number | bigint | boolean;

/** A grid of cells from any kind of file, before its header and its types are known. */
export interface Sheet {
  /** The name of a worksheet or a JSON key, where a file holds several. */
  part?: string | undefined;
  /** The file and the part, for messages. */
  place: string;
  /** Known beforehand in JSON, where there are no titles and text is never a number. */
  keys?: string[];
  separator?: string;
  notes: Note[];
  /** The rows that are not blank. It is called several times. */
  rows(): Iterable<Row<Field>>;
}

/** How something was read. */
export interface Note {
  text: string;
  column?: string;
  /** Whether an answer from this table or column can be wrong unless the reader knows this. */
  isWarning?: boolean;
}
