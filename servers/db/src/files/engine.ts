import { basename } from "node:path";
import type { ToolError } from "@org/mcp-shared";
import type { Note } from "@org/mcp-shared/tables/files";
import type { Table, TableSummary } from "../sources/engine.ts";
import { unquote } from "../sql/tokens.ts";
import { SqliteEngine } from "../sqlite/engine.ts";
import { sqliteRules } from "../sqlite/rules.ts";
import type { RunnerPool } from "../sqlite/runner.ts";
import type { DataFile } from "./find.ts";
import type { LoadedTable } from "./messages.ts";

const MAX_WARNINGS = 10;

/** What became of one file. */
export interface Reading {
  file: DataFile;
  tables: LoadedTable[];
  error: ToolError | undefined;
}

/** The copy of the data files, which also tells how each was read. */
export class FilesEngine extends SqliteEngine {
  override readonly faults: readonly ToolError[];
  readonly #readings: readonly Reading[];
  readonly #tables: Map<string, LoadedTable & { path: string }>;

  constructor(
    database: string,
    pool: RunnerPool,
    readings: readonly Reading[],
    faults: readonly ToolError[],
  ) {
    super(database, pool);
    this.faults = faults;
    this.#readings = readings;
    this.#tables = new Map(
      readings.flatMap(({ file: { path }, tables }) =>
        tables.map((table) => [table.name.toLowerCase(), { ...table, path }]),
      ),
    );
  }

  override async listTables(signal: AbortSignal): Promise<TableSummary[]> {
    return (await super.listTables(signal)).map((summary) => {
      const table = this.#tables.get(summary.name.toLowerCase());
      if (!table) return summary;
      const origin = `From ${basename(table.path)}${table.part ? `, ${table.part}` : ""}.`;
      return { ...summary, comment: `${origin} ${textOf(table.notes, undefined)}`.trim() };
    });
  }

  override async describeTables(
    tables: readonly TableSummary[],
    signal: AbortSignal,
  ): Promise<Table[]> {
    return (await super.describeTables(tables, signal)).map((table) => {
      const notes = this.#tables.get(table.name.toLowerCase())?.notes ?? [];
      const columns = table.columns.map((column) => ({
        ...column,
        comment: textOf(notes, column.name) || undefined,
      }));
      return { ...table, columns };
    });
  }

  /** Repeated with each answer that they bear on, since a caller need not have read the schema. */
  override warningsFor(sql: string): string[] {
    const tokens = sqliteRules.tokenize(sql);
    const names = new Set(tokens.map(({ text }) => unquote(text).toLowerCase()));
    const takesAll = tokens.some(
      ({ text }, index) => text === "*" && tokens[index - 1]?.text !== "(",
    );
    const bears = ({ isWarning, column }: Note): boolean =>
      isWarning === true && (column === undefined || takesAll || names.has(column.toLowerCase()));
    return [...this.#tables]
      .filter(([name]) => names.has(name))
      .flatMap(([, { name, notes }]) =>
        notes
          .filter(bears)
          .map(({ column, text }) => `${name}${column ? `.${column}` : ""}: ${text}`),
      )
      .slice(0, MAX_WARNINGS);
  }

  override whyMissing(table: string): ToolError | undefined {
    return this.#readings.find(
      ({ file, error }) => error && file.name.toLowerCase() === table.toLowerCase(),
    )?.error;
  }
}

function textOf(notes: readonly Note[], column: string | undefined): string {
  return notes
    .filter((note) => note.column === column)
    .map(({ text }) => text)
    .join(" ");
}
