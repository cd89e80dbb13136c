import { ToolError } from "../../util/errors.ts";
import { quote } from "./column.ts";
import { nameColumns } from "./column-names.ts";
import { ColumnSurvey, type ColumnType, type Value } from "./column-survey.ts";
import { MAX_FOOTER_ROWS, removeFooter } from "./footer.ts";
import { findHeader, SAMPLED_ROWS } from "./header.ts";
import type { DecimalMark } from "./numbers.ts";
import { RowSurvey } from "./row-survey.ts";
import type { Field, Note, Sheet } from "./sheet.ts";
import { type Row, rowsBelow } from "./table.ts";

/** SQLite's limit. */
const MAX_COLUMNS = 2000;
/** Very long rows make the sample for the header shorter. */
const SAMPLED_CHARACTERS = 32 * 1024 ** 2;

export interface TypedTable {
  part: string | undefined;
  columns: Array<{ name: string; type: ColumnType }>;
  notes: Note[];
  /** Reads the file again. Dates are in ISO form. */
  rows(): Iterable<Value[]>;
}

interface Body {
  headings: Field[];
  notes: Note[];
  rows(): Iterable<Row<Field>>;
}

/** Finds a sheet's header, then reads it all once to learn the types. An empty sheet has no table. */
export function typedTableOf(sheet: Sheet): TypedTable | undefined {
  const body = sheet.keys ? { headings: sheet.keys, notes: [], rows: sheet.rows } : bodyOf(sheet);
  if (!body) return undefined;
  const { headings } = body;
  checkWidth(sheet.place, headings.length);
  const { surveys, lastLine, notes } = survey(sheet, body);

  const mark = usualMark(surveys, sheet.separator);
  const names = nameColumns(headings);
  const columns = surveys.flatMap((column, index) =>
    column.isEmpty && headings[index] === ""
      ? []
      : [{ index, name: names[index] ?? "", ...column.conclude(mark) }],
  );
  if (columns.length === 0) return undefined;
  const columnNotes = columns.flatMap(({ name, notes }) =>
    notes.map((note) => ({ ...note, column: name })),
  );
  return {
    part: sheet.part,
    columns: columns.map(({ name, type }) => ({ name, type })),
    notes: [...sheet.notes, ...body.notes, ...notes, ...columnNotes],
    *rows(): Generator<Value[]> {
      for (const { line, cells } of body.rows()) {
        if (line > lastLine) return;
        yield columns.map(({ index, read }) => read(cells[index] ?? ""));
      }
    },
  };
}

export function checkWidth(place: string, width: number): void {
  if (width <= MAX_COLUMNS) return;
  throw new ToolError("too_large", `${place} has more than ${MAX_COLUMNS} columns.`, {
    hint: "Ask the user to save it with one row for each record.",
  });
}

function bodyOf({ place, rows }: Sheet): Body | undefined {
  const sample: Array<Row<Field>> = [];
  let characters = 0;
  for (const row of rows()) {
    checkWidth(place, row.cells.length);
    characters += row.cells.join("").length;
    if (sample.push(row) === SAMPLED_ROWS || characters > SAMPLED_CHARACTERS) break;
  }
  const found = findHeader(sample);
  if (!found) return undefined;
  const { row, headings, doubt } = found;
  const header = headings ? row : { line: row.line - 1, cells: row.cells.map(() => "") };

  const notes: Note[] = [];
  const titles = sample
    .slice(0, sample.indexOf(row))
    .map(({ cells }) => quote(cells.join(" ").trim()));
  if (titles.length > 0) {
    notes.push({
      text: `The table starts on line ${row.line}, below ${titles.slice(0, 3).join(", ")}.`,
    });
  }
  if (doubt) notes.push({ text: doubt, isWarning: true });
  if (!headings) {
    const text = `Line ${row.line} looks like data, not headings, so it is a row and the columns are numbered.`;
    notes.push({ text, isWarning: true });
  }
  return {
    headings: headings ?? header.cells,
    notes,
    rows: () => rowsBelow(place, header, rows()),
  };
}

function survey(
  sheet: Sheet,
  body: Body,
): { surveys: ColumnSurvey[]; lastLine: number; notes: Note[] } {
  const isRecords = sheet.keys !== undefined;
  const surveys = body.headings.map((heading) => new ColumnSurvey(String(heading), isRecords));
  const rowSurvey = new RowSurvey(body.headings);
  let lastLine = 0;
  const take = (row: Row<Field>): void => {
    const { line, cells } = row;
    lastLine = line;
    for (let index = 0; index < surveys.length; index += 1) {
      surveys[index]?.add(cells[index] ?? "", line);
    }
    if (!isRecords) rowSurvey.add(row);
  };

  const held: Array<Row<Field>> = [];
  for (const row of body.rows()) {
    const due = held.push(row) > MAX_FOOTER_ROWS && held.shift();
    if (due) take(due);
  }
  const footer = isRecords ? [] : removeFooter(held, surveys.length, body.rows);
  held.forEach(take);
  return { surveys, lastLine, notes: [...footer, ...rowSurvey.conclude()] };
}

/** The decimal mark for a column that does not show its own. */
function usualMark(
  surveys: ColumnSurvey[],
  separator: string | undefined,
): DecimalMark | undefined {
  const [mark, other] = new Set(surveys.flatMap(({ numbers }) => numbers.mark ?? []));
  if (other) return undefined;
  // Where commas separate the cells and no number has one, 1.234 comes from a program that writes points.
  return (
    mark ??
    (separator === "," && !surveys.some(({ numbers }) => numbers.hasComma) ? "." : undefined)
  );
}
