import { ToolError } from "@org/mcp-shared";
import { readStructures, readTables } from "../schema/catalog.ts";
import { readSchema } from "../schema/ddl.ts";
import { resolveAliases, suggestName } from "../schema/names.ts";
import type {
  Batch,
  Caps,
  Engine,
  Plan,
  Rows,
  Script,
  Statement,
  StatementReport,
  Table,
  TableSummary,
} from "../sources/engine.ts";
import { runScript } from "../writing/run.ts";
import type { Bound, Dialect, Driver, Select } from "./dialect.ts";
import { checkStatement } from "./parameters.ts";
import { UnknownName } from "./refusals.ts";
import { parsed } from "./split.ts";
import { textOf } from "./tokens.ts";

const UNLIMITED = Number.MAX_SAFE_INTEGER;
const EVERYTHING: Caps = { offset: 0, maxRows: UNLIMITED, maxCharacters: UNLIMITED };

/** What all engines share. No statement reaches the driver before the dialect has judged it. */
export class GuardedEngine implements Engine {
  readonly faults: readonly ToolError[] = [];
  readonly #dialect: Dialect;
  readonly #driver: Driver;

  constructor(dialect: Dialect, driver: Driver) {
    this.#dialect = dialect;
    this.#driver = driver;
  }

  get dialect(): string {
    return this.#dialect.name;
  }

  quoteName(name: string): string {
    return this.#dialect.quoteName(name);
  }

  warningsFor(_sql: string): string[] {
    return [];
  }

  whyMissing(_table: string): ToolError | undefined {
    return undefined;
  }

  listTables(signal: AbortSignal): Promise<TableSummary[]> {
    return readTables(this.#dialect.catalog, this.#select(signal));
  }

  describeTables(tables: readonly TableSummary[], signal: AbortSignal): Promise<Table[]> {
    return readStructures(this.#dialect.catalog, this.#select(signal), tables);
  }

  schema(signal: AbortSignal): Promise<string> {
    return readSchema(this.#dialect, this.#select(signal));
  }

  async query({ sql, params, ...caps }: Statement & Caps, signal: AbortSignal): Promise<Rows> {
    try {
      return await this.#driver.query(this.#judgeRead({ sql, params }), caps, signal);
    } catch (error) {
      throw await this.#withSuggestion(error, sql, signal);
    }
  }

  async *scan(statement: Statement, signal: AbortSignal): AsyncIterable<Batch> {
    try {
      yield* this.#driver.scan(this.#judgeRead(statement), signal);
    } catch (error) {
      throw await this.#withSuggestion(error, statement.sql, signal);
    }
  }

  async explain({ sql, params }: Statement, signal: AbortSignal): Promise<Plan> {
    const tokens = this.#dialect.tokenize(sql);
    const start = tokens.findIndex(({ word }) => !["EXPLAIN", "QUERY", "PLAN"].includes(word));
    const { steps, fullScans } = await this.#dialect.explain(
      (statement) => this.query({ ...statement, ...EVERYTHING }, signal),
      { sql: textOf(sql, tokens.slice(start)), params },
    );
    return { steps, fullScans: resolveAliases(fullScans, tokens, await this.listTables(signal)) };
  }

  async execute(script: Script, signal: AbortSignal): Promise<StatementReport[]> {
    checkStatement(script);
    const database = { dialect: this.#dialect, driver: this.#driver, select: this.#select(signal) };
    try {
      return await runScript(database, script, signal);
    } catch (error) {
      throw await this.#withSuggestion(error, script.sql, signal);
    }
  }

  #select(signal: AbortSignal): Select {
    return async (statement): Promise<Rows> =>
      this.#driver.query(this.#judgeRead(statement), EVERYTHING, signal);
  }

  #judgeRead(statement: Statement): Bound {
    checkStatement(statement);
    const all = this.#dialect.tokenize(statement.sql);
    const tokens = all.slice(
      all.findIndex(({ text }) => text !== ";"),
      all.findLastIndex(({ text }) => text !== ";") + 1,
    );
    if (tokens.some(({ text }) => text === ";")) {
      const message = "Only one statement, which reads, can run at a time.";
      throw new ToolError("permission_denied", message, {
        hint: "Send each statement in a call of its own.",
      });
    }
    this.#dialect.checkRead(tokens);
    return { ...parsed(statement.sql, tokens), params: statement.params };
  }

  async #withSuggestion(error: unknown, sql: string, signal: AbortSignal): Promise<unknown> {
    if (!(error instanceof UnknownName)) return error;
    // The query's own failure matters more than one in looking for a hint.
    return suggestName(this, error, this.#dialect.tokenize(sql), signal).catch(() => error);
  }
}
