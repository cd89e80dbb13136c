import { promisify } from "node:util";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { type Cell, toCell } from "../../sql/cells.ts";
import { readOnlyError, UnknownNameError } from "../../sql/errors.ts";
import type { BoundStatement } from "../../sql/parameters.ts";
import { connectionLostError } from "../remote/connect.ts";
import {
  databaseTimeoutSeconds,
  type RawBatch,
  type RemoteSettings,
  type Session,
} from "../remote/session.ts";
import { type ConnectionHandle, connect } from "./connect.ts";
import { ResultStream } from "./result-stream.ts";
import { bind } from "./values.ts";

const ALL_ROWS = Number.POSITIVE_INFINITY;
/** In these SQL modes, the server would read quotes differently from our tokenizer. */
const QUOTING_MODES = /^(ANSI|ANSI_QUOTES|DB2|MAXDB|MSSQL|NO_BACKSLASH_ESCAPES|ORACLE|POSTGRESQL)$/;
/** MariaDB's error number for a statement timeout. mysql2 maps the number to an unrelated code. */
const STATEMENT_TIMEOUT = 1969;

/** One connection to a MySQL or MariaDB server. */
export class MysqlSession implements Session {
  readonly #handle: ConnectionHandle;
  readonly #settings: RemoteSettings;
  #sessionSetup = "";
  #resultStream: ResultStream | undefined;
  #closeReason: ToolError | undefined;
  #stopping: Promise<void> | undefined;

  private constructor(handle: ConnectionHandle, settings: RemoteSettings) {
    this.#handle = handle;
    this.#settings = settings;
    handle.connection.on("error", (error) => this.#disconnect(error));
  }

  static async open(settings: RemoteSettings): Promise<Session> {
    const session = new MysqlSession(await connect(settings.address), settings);
    const [row = []] = await session.#send("SELECT version(), @@sql_mode");
    const [version, modes] = row;
    const safeModes = String(modes)
      .split(",")
      .filter((mode) => !QUOTING_MODES.test(mode));
    const seconds = databaseTimeoutSeconds(settings);
    const limit = String(version).includes("MariaDB")
      ? `max_statement_time = ${seconds}`
      : `max_execution_time = ${seconds * 1000}`;
    session.#sessionSetup = `SET NAMES utf8mb4, sql_mode = '${safeModes.join()}', ${limit}`;
    return session;
  }

  get isAlive(): boolean {
    return !this.#closeReason && !this.#stopping;
  }

  async beginRead(rowLimit: number): Promise<void> {
    // sql_select_limit only saves work and enforces nothing, as a statement's own LIMIT overrides
    // it.
    await this.#send(
      `${this.#sessionSetup}, sql_select_limit = ${Number.isSafeInteger(rowLimit) ? rowLimit : "DEFAULT"}`,
    );
    // A read-only transaction is not enough, because DDL commits the transaction and then runs.
    await this.#send("SET SESSION TRANSACTION READ ONLY");
    await this.#send("START TRANSACTION READ ONLY");
  }

  /**
   * With autocommit off, a new transaction starts after each implicit commit. START TRANSACTION
   * would not.
   */
  async beginWrite(): Promise<void> {
    await this.#send(`${this.#sessionSetup}, autocommit = 0`);
  }

  read(statement: BoundStatement, rowLimit: number): AsyncIterable<RawBatch> {
    return this.#stream(bind(statement), rowLimit);
  }

  async run(statement: BoundStatement): Promise<number> {
    let returned = 0;
    for await (const { rows } of this.#stream(bind(statement), ALL_ROWS)) returned += rows.length;
    // With RETURNING, the server sends the changed rows and no count.
    const returnsChanges = statement.tokens.some(({ word }) => word === "RETURNING");
    return returnsChanges ? returned : (this.#resultStream?.changes ?? 0);
  }

  probe(sql: string): Promise<Cell[][] | undefined> {
    return this.#send(sql).catch((error: unknown) => {
      // A deadlock has rolled the transaction back, so the script must not go on.
      if (error instanceof ToolError && !error.retryable) return undefined;
      throw error;
    });
  }

  async commit(): Promise<void> {
    await this.#send("COMMIT");
  }

  async reset(): Promise<void> {
    // The protocol cannot abandon a result that is partly read, so the connection must be closed.
    if (!this.isAlive || this.#isBusy) return this.stop();
    const { connection } = this.#handle;
    await promisify(connection.reset.bind(connection))();
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#kill();
    return this.#stopping;
  }

  get #isBusy(): boolean {
    return this.#resultStream?.isComplete === false;
  }

  /**
   * Kills a running query from a second connection, because closing the socket would not stop it.
   */
  async #kill(): Promise<void> {
    if (this.#isBusy && !this.#closeReason) {
      // If the second connection fails, the statement's time limit ends the query.
      const other = await connect(this.#settings.address).catch(() => undefined);
      if (other) {
        await new Promise((resolve) =>
          other.connection.query(`KILL ${this.#handle.connection.threadId}`, resolve),
        );
        other.connection.end();
      }
    } else if (!this.#closeReason) {
      this.#handle.connection.end();
    }
    this.#disconnect("The query was stopped.");
  }

  async #send(sql: string): Promise<Cell[][]> {
    const cells: Cell[][] = [];
    for await (const { rows } of this.#stream(sql, ALL_ROWS)) {
      cells.push(...rows.map((row) => row.map(toCell)));
    }
    return cells;
  }

  async *#stream(sql: string, rowLimit: number): AsyncIterable<RawBatch> {
    if (this.#closeReason) throw this.#closeReason;
    try {
      this.#resultStream = new ResultStream(this.#handle.connection, sql, rowLimit);
      yield* this.#resultStream.batches();
    } catch (error) {
      const isStatementError =
        error instanceof Error &&
        "sqlState" in error &&
        !("fatal" in error) &&
        !/SHUTDOWN|TOO_LARGE/.test(systemCodeOf(error) ?? "");
      throw isStatementError ? toToolError(error) : this.#disconnect(error);
    }
  }

  #disconnect(error: unknown): ToolError {
    this.#closeReason ??= connectionLostError(error);
    this.#handle.destroy();
    this.#resultStream?.fail(this.#closeReason);
    return this.#closeReason;
  }
}

/** Turns the server's error for a statement into a `ToolError`. */
function toToolError(error: Error): ToolError {
  const code = systemCodeOf(error) ?? "";
  const description = `MySQL says: ${error.message}`;
  const [, name = ""] = /'(.*?)'/.exec(error.message) ?? [];
  if (/^ER_(NO_SUCH_TABLE|BAD_TABLE_ERROR)$/.test(code)) {
    return new UnknownNameError(description, "table", name);
  }
  if (code === "ER_BAD_FIELD_ERROR") return new UnknownNameError(description, "column", name);
  if (code === "ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION") {
    return readOnlyError("This statement would write.");
  }
  if (/ACCESS_DENIED|OPTION_PREVENTS/.test(code)) {
    return new ToolError("permission_denied", description, {
      hint: "The database user lacks this right. Ask the user to grant it, if it is needed.",
    });
  }
  if (code === "ER_QUERY_TIMEOUT" || ("errno" in error && error.errno === STATEMENT_TIMEOUT)) {
    return new ToolError("timeout", description);
  }
  if (/^ER_LOCK_(DEADLOCK|WAIT_TIMEOUT)$/.test(code)) {
    return new ToolError("conflict", description, { hint: "Call again.", retryable: true });
  }
  return new ToolError("query_failed", description);
}
