import { ToolError } from "@org/mcp-shared";
import type { Cell, Engine, Query, Rows, TableStructure, TableSummary } from "../sources/engine.ts";
import { explainFailure } from "./failures.ts";
import { readSchema, readStructure, readTables, type Select } from "./introspect.ts";
import { bind } from "./parameters.ts";
import type { RunnerPool } from "./pool.ts";
import { judgeStatement } from "./read-only.ts";
import { tokenize } from "./tokens.ts";

const UNLIMITED = Number.MAX_SAFE_INTEGER;

/** A SQLite file, read through a pool of child processes. */
export class SqliteEngine implements Engine {
  readonly dialect = "SQLite";
  readonly #path: string;
  readonly #pool: RunnerPool;

  constructor(path: string, pool: RunnerPool) {
    this.#path = path;
    this.#pool = pool;
  }

  listTables(signal: AbortSignal): Promise<TableSummary[]> {
    return readTables(this.#selectAll(signal));
  }

  describeTable(table: string, signal: AbortSignal): Promise<TableStructure> {
    return readStructure(this.#selectAll(signal), table);
  }

  schema(signal: AbortSignal): Promise<string> {
    return readSchema(this.#selectAll(signal));
  }

  async query({ params, ...query }: Query, signal: AbortSignal): Promise<Rows> {
    if (query.sql.includes("\0")) {
      throw new ToolError(
        "invalid_arguments",
        "The SQL holds a NUL character, where SQLite would stop reading.",
        {
          hint: 'Remove it, or pass that text in "params".',
        },
      );
    }
    const tokens = [...tokenize(query.sql)];
    const onlyReports = judgeStatement(tokens) === "report";
    const job = { ...query, path: this.#path, bindings: bind(tokens, params), onlyReports };
    const outcome = await this.#pool.run(job, signal);
    if ("failure" in outcome) throw explainFailure(outcome.failure, this.#path);
    return outcome;
  }

  quoteName(name: string): string {
    return `"${name.replaceAll('"', '""')}"`;
  }

  #selectAll(signal: AbortSignal): Select {
    return async (sql, ...params): Promise<Cell[][]> => {
      const query = { sql, params, offset: 0, maxRows: UNLIMITED, maxCharacters: UNLIMITED };
      return (await this.query(query, signal)).rows;
    };
  }
}
