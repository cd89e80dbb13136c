import { basename } from "node:path";
import type { ToolError } from "@org/mcp-shared";
import type { Note } from "@org/mcp-shared/tables/files";
import type { Table, TableSummary } from "../../engine/schema.ts";
import { SqliteEngine } from "../sqlite/engine.ts";
import type { ImportedTable } from "../sqlite/messages.ts";
import { sqliteRules } from "../sqlite/rules.ts";
import type { RunnerPool } from "../sqlite/runner.ts";
import type { DataFile } from "./discover.ts";
import { findWarnings } from "./warnings.ts";

/** The result of loading one file: its tables, or the error. */
export interface LoadedFile {
  file: DataFile;
  tables: ImportedTable[];
  error: ToolError | undefined;
}

/** The engine for the SQLite copy of the data files. It adds notes on how each file was read. */
export class FilesEngine extends SqliteEngine {
  override readonly loadErrors: readonly ToolError[];
  readonly #loadedFiles: readonly LoadedFile[];
  readonly #tables: Map<string, ImportedTable & { path: string }>;

  constructor(
    database: string,
    pool: RunnerPool,
    loadedFiles: readonly LoadedFile[],
    loadErrors: readonly ToolError[],
  ) {
    super(database, pool);
    this.loadErrors = loadErrors;
    this.#loadedFiles = loadedFiles;
    this.#tables = new Map(
      loadedFiles.flatMap(({ file: { path }, tables }) =>
        tables.map((table) => [table.name.toLowerCase(), { ...table, path }]),
      ),
    );
  }

  override async listTables(signal: AbortSignal): Promise<TableSummary[]> {
    return (await super.listTables(signal)).map((summary) => {
      const table = this.#tables.get(summary.name.toLowerCase());
      if (!table) return summary;
      const origin = `From ${basename(table.path)}${table.part ? `, ${table.part}` : ""}.`;
      return { ...summary, comment: `${origin} ${joinNotes(table.notes, undefined)}`.trim() };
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
        comment: joinNotes(notes, column.name) || undefined,
      }));
      return { ...table, columns };
    });
  }

  override warningsFor(sql: string): string[] {
    return findWarnings(sqliteRules.tokenize(sql), this.#tables.values());
  }

  override findLoadError(table: string): ToolError | undefined {
    return this.#loadedFiles.find(
      ({ file, error }) => error && file.name.toLowerCase() === table.toLowerCase(),
    )?.error;
  }
}

function joinNotes(notes: readonly Note[], column: string | undefined): string {
  return notes
    .filter((note) => note.column === column)
    .map(({ text }) => text)
    .join(" ");
}
