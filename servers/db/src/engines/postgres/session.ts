import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import pg from "pg";
import Cursor from "pg-cursor";
import type { WriteMode } from "../../engine/driver.ts";
import { BATCH_LIMITS, type Cell } from "../../sql/cells.ts";
import { readOnlyError, UnknownNameError } from "../../sql/errors.ts";
import type { BoundStatement } from "../../sql/parameters.ts";
import { connectionLostError } from "../remote/connect.ts";
import {
  databaseTimeoutSeconds,
  type RawBatch,
  type RemoteSettings,
  type Session,
} from "../remote/session.ts";
import { connect } from "./connect.ts";
import { bind, exactTypes, NUMERIC_TYPES } from "./values.ts";

/** The first fetch is small, because the size of a row is not known yet. */
const FIRST_FETCH_ROWS = 16;
const MAX_FETCH_BYTES = 256 * 1024 ** 2;
const COUNTED_COMMANDS = /^(INSERT|UPDATE|DELETE|MERGE)$/;

// These are SQLSTATE error codes.
const READ_ONLY_TRANSACTION = "25006";
const INSUFFICIENT_PRIVILEGE = "42501";
const QUERY_CANCELED = "57014";
const LOCK_CONFLICT = /^(40001|40P01|55P03)$/;
const OUT_OF_RESOURCES = /^5[34]/;
const CONNECTION_FAILURE = /^(08(?!P01)|57P)/;

/** One connection to a PostgreSQL server. */
export class PostgresSession implements Session {
  readonly #client: pg.Client;
  readonly #settings: RemoteSettings;
  #typeNames = new Map<Cell | undefined, string>();
  /**
   * The id of the server process, during a transaction only. A pooler may reassign the process
   * later.
   */
  #backendPid: Cell | undefined;
  #cursor: Cursor<unknown[]> | undefined;
  #isAutocommit = false;
  #receivedBytes = 0;
  #closeReason: ToolError | undefined;
  #stopping: Promise<void> | undefined;

  private constructor(client: pg.Client, settings: RemoteSettings) {
    this.#client = client;
    this.#settings = settings;
    client.on("error", (error) => this.#disconnect(connectionLostError(error)));
    client.connection.stream.on("data", (chunk: Buffer) => {
      this.#receivedBytes += chunk.length;
      if (this.#receivedBytes <= MAX_FETCH_BYTES) return;
      const message = `A few rows of the result take more than ${formatBytes(MAX_FETCH_BYTES)}.`;
      this.#disconnect(
        new ToolError("too_large", message, { hint: "Select parts of the values with substr()." }),
      );
    });
  }

  static async open(settings: RemoteSettings): Promise<Session> {
    const session = new PostgresSession(await connect(settings.address), settings);
    const types = await session.#send(
      "SELECT oid, format_type(oid, NULL) FROM pg_type WHERE typrelid = 0",
    );
    session.#typeNames = new Map(types.map(([oid, name]) => [oid, String(name)]));
    return session;
  }

  get isAlive(): boolean {
    return !this.#closeReason && !this.#stopping;
  }

  beginRead(): Promise<void> {
    return this.#begin("BEGIN READ ONLY;", "LOCAL");
  }

  beginWrite(mode: WriteMode): Promise<void> {
    return mode === "autocommit" ? this.#begin("", "SESSION") : this.#begin("BEGIN;", "LOCAL");
  }

  async *read(statement: BoundStatement, rowLimit: number): AsyncIterable<RawBatch> {
    const { text, values } = bind(statement);
    const cursor = this.#openCursor(text, values);
    let count = Math.min(FIRST_FETCH_ROWS, rowLimit);
    let rowsLeft = rowLimit;
    let hasMore = true;
    while (hasMore) {
      const { rows, fields } = await this.#fetch(cursor, count);
      hasMore = rows.length === count && rowsLeft > count;
      rowsLeft -= count;
      // The size of the last fetch shows how many rows fit in one batch.
      const rowsPerBatch = Math.ceil(
        (count * BATCH_LIMITS.bytes) / Math.max(this.#receivedBytes, 1),
      );
      count = Math.min(rowsPerBatch, BATCH_LIMITS.rows, rowsLeft);
      const columns = fields.map(({ name, dataTypeID }) => ({
        name,
        type: this.#typeNames.get(dataTypeID) ?? "user-defined",
        numeric: NUMERIC_TYPES.has(dataTypeID),
      }));
      yield { columns, rows };
    }
  }

  /**
   * Uses a cursor, because a cursor accepts only one statement and does not keep the returned rows.
   */
  async run(statement: BoundStatement): Promise<number> {
    const { text, values } = bind(statement);
    const cursor = this.#openCursor(text, values);
    for (let returned = 0; ; ) {
      const { rows, command, rowCount } = await this.#fetch(cursor, BATCH_LIMITS.rows);
      returned += rows.length;
      if (rows.length === BATCH_LIMITS.rows) continue;
      return COUNTED_COMMANDS.test(command) ? Math.max(rowCount ?? 0, returned) : 0;
    }
  }

  async probe(sql: string): Promise<Cell[][] | undefined> {
    if (this.#isAutocommit) return undefined;
    try {
      return await this.#send(`SAVEPOINT probe; ${sql}; RELEASE probe`);
    } catch {
      await this.#send("ROLLBACK TO probe; RELEASE probe");
      return undefined;
    }
  }

  async commit(): Promise<void> {
    await this.#send("COMMIT");
  }

  async reset(): Promise<void> {
    if (!this.isAlive) return this.stop();
    this.#backendPid = undefined;
    // Awaiting the close would hang if the connection were lost. The rollback queues behind the
    // close.
    void this.#cursor?.close();
    this.#cursor = undefined;
    await this.#send("ROLLBACK");
    await this.#send("DISCARD ALL");
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#terminate();
    return this.#stopping;
  }

  /**
   * Ends the server process from a second connection. Closing the socket would leave a query
   * running, and a function can catch a cancellation.
   */
  async #terminate(): Promise<void> {
    const backendPid = this.#backendPid;
    if (backendPid !== undefined && !this.#closeReason) {
      const other = await connect(this.#settings.address).catch(() => undefined);
      // If the termination fails, the statement timeout ends the query.
      await other?.query("SELECT pg_terminate_backend($1)", [backendPid]).catch(() => {});
      void other?.end();
    }
    void this.#client.end();
    this.#disconnect(connectionLostError("The query was stopped."));
  }

  /** Starts a transaction with the settings that the tokenizer and the value parsers assume. */
  async #begin(start: string, scope: "LOCAL" | "SESSION"): Promise<void> {
    this.#isAutocommit = start === "";
    const settings = [
      `statement_timeout = '${databaseTimeoutSeconds(this.#settings)}s'`,
      "standard_conforming_strings = on",
      "extra_float_digits = 3",
      "bytea_output = hex",
    ].map((setting) => `SET ${scope} ${setting};`);
    // The SELECT also locks the access mode: after its first query, a transaction cannot become
    // writable.
    const rows = await this.#send(`${start} ${settings.join(" ")} SELECT pg_backend_pid()`);
    this.#backendPid = rows[0]?.[0];
  }

  /** Sends statements that we wrote, never the caller's, and returns the rows of all of them. */
  async #send(text: string): Promise<Cell[][]> {
    this.#receivedBytes = 0;
    try {
      const results = await this.#client.query<Cell[]>({ text, rowMode: "array" });
      return [results].flat().flatMap(({ rows }) => rows);
    } catch (error) {
      throw this.#handleError(error);
    }
  }

  #openCursor(text: string, values: Cell[]): Cursor<unknown[]> {
    this.#cursor = this.#client.query(
      new Cursor<unknown[]>(text, values, { rowMode: "array", types: exactTypes }),
    );
    return this.#cursor;
  }

  #fetch(cursor: Cursor<unknown[]>, count: number): Promise<pg.QueryArrayResult<unknown[]>> {
    this.#receivedBytes = 0;
    return new Promise((resolve, reject) => {
      cursor.read(count, (error, rows, result) => {
        if (!error) return resolve({ ...result, rows });
        // A failed cursor has closed itself, and closing it again would never finish.
        this.#cursor = undefined;
        reject(this.#handleError(error));
      });
    });
  }

  #handleError(error: unknown): ToolError {
    const isFatal =
      !(error instanceof pg.DatabaseError) || CONNECTION_FAILURE.test(error.code ?? "");
    return isFatal ? this.#disconnect(connectionLostError(error)) : toToolError(error);
  }

  #disconnect(reason: ToolError): ToolError {
    this.#closeReason ??= reason;
    this.#client.connection.stream.destroy();
    return this.#closeReason;
  }
}

/** Turns the server's error for a statement into a `ToolError`. `code` is the SQLSTATE. */
function toToolError({ code = "", message, detail, hint }: pg.DatabaseError): ToolError {
  const description = `PostgreSQL says: ${message}${detail ? `. ${detail}` : ""}`;
  const [, kind, name] =
    /^(relation|table|column) "?([^"]+?)"? (?:of relation .* )?does not exist/.exec(message) ?? [];
  if (name) return new UnknownNameError(description, kind === "column" ? "column" : "table", name);
  if (code === READ_ONLY_TRANSACTION) return readOnlyError(`${description}.`);
  if (code === INSUFFICIENT_PRIVILEGE) {
    return new ToolError("permission_denied", description, {
      hint: "The database role lacks this right. Ask the user to grant it, if it is needed.",
    });
  }
  if (code === QUERY_CANCELED) return new ToolError("timeout", description);
  if (LOCK_CONFLICT.test(code)) {
    return new ToolError("conflict", description, { hint: "Call again.", retryable: true });
  }
  return new ToolError(OUT_OF_RESOURCES.test(code) ? "too_large" : "query_failed", description, {
    hint,
  });
}
