import { isLabelledTotal } from "./footer.ts";
import { shapeOf } from "./header.ts";
import { readsLikeHeadings } from "./heading-words.ts";
import type { Field, Note } from "./sheet.ts";
import { followsBlank, type Row } from "./table.ts";

/** Sees every row below a header, and warns of the first of each kind that may be no record. */
export class RowSurvey {
  readonly #width: number;
  #previous: Row<Field> | undefined;
  /** The last row, if a blank one came before it. */
  #opener: Row<Field> | undefined;
  #short: number | undefined;
  #total: number | undefined;
  #secondTable: number | undefined;

  constructor(headings: readonly Field[]) {
    this.#width = headings.findLastIndex((heading) => heading !== "") + 1;
  }

  add(row: Row<Field>): void {
    if (row.cells.length < this.#width) this.#short ??= row.line;
    if (isLabelledTotal(row)) this.#total ??= row.line;
    if (this.#opener && startsTable(this.#opener, row)) this.#secondTable ??= this.#opener.line;
    this.#opener = this.#previous && followsBlank(row, this.#previous) ? row : undefined;
    this.#previous = row;
  }

  conclude(): Note[] {
    return [
      this.#short &&
        `Some rows, first line ${this.#short}, have fewer cells than the header; their last columns are NULL.`,
      this.#total &&
        `Line ${this.#total} is labelled as a total and is among the rows, so a sum may count it twice.`,
      this.#secondTable &&
        `Line ${this.#secondTable} seems to start a second table, which is read as more rows of the first. Ask the user to save each table by itself.`,
    ].flatMap((text) => (text ? { text, isWarning: true } : []));
  }
}

/** Whether `first` holds headings, or is a title above them. */
function startsTable(first: Row<Field>, second: Row<Field>): boolean {
  const { filled } = shapeOf(first);
  const { isLabels, row } = shapeOf(filled === 1 ? second : first);
  return isLabels && readsLikeHeadings(row.cells);
}
