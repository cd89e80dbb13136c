import { ToolError } from "@org/mcp-shared";
import { formatBytes } from "@org/mcp-shared/text";
import pg from "pg";
import Cursor from "pg-cursor";
import { connectionLost } from "../remote/connect.ts";
import {
  backstopSeconds,
  type RawBatch,
  type RemoteSettings,
  type Session,
} from "../remote/session.ts";
import type { Cell } from "../sources/engine.ts";
import { BATCH } from "../sql/cells.ts";
import type { Bound, WriteMode } from "../sql/dialect.ts";
import { connect } from "./connect.ts";
import { explainFailure } from "./failures.ts";
import { bind, exactTypes, NUMERIC_TYPES } from "./values.ts";

/** The first fetch is small, because the size of a row is not known yet. */
const FIRST_FETCH = 16;
const MAX_FETCH_BYTES = 256 * 1024 ** 2;
const COUNTED_COMMANDS = /^(INSERT|UPDATE|DELETE|MERGE)$/;

export class PostgresSession implements Session {
  readonly #client: pg.Client;
  readonly #settings: RemoteSettings;
  #typeNames = new Map<Cell | undefined, string>();
  /** The server process, while it works for this session. A pooler may lend it to others afterwards. */
  #backend: Cell | undefined;
  #cursor: Cursor<unknown[]> | undefined;
  #isBare = false;
  #received = 0;
  #loss: ToolError | undefined;
  #stopping: Promise<void> | undefined;

  private constructor(client: pg.Client, settings: RemoteSettings) {
    this.#client = client;
    this.#settings = settings;
    client.on("error", (error) => this.#drop(connectionLost(error)));
    client.connection.stream.on("data", (chunk: Buffer) => {
      this.#received += chunk.length;
      if (this.#received <= MAX_FETCH_BYTES) return;
      const message = `A few rows of the result take more than ${formatBytes(MAX_FETCH_BYTES)}.`;
      this.#drop(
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
    return !this.#loss && !this.#stopping;
  }

  beginRead(): Promise<void> {
    return this.#begin("BEGIN READ ONLY;", "LOCAL");
  }

  beginWrite(mode: WriteMode): Promise<void> {
    return mode === "bare" ? this.#begin("", "SESSION") : this.#begin("BEGIN;", "LOCAL");
  }

  async *read(statement: Bound, wanted: number): AsyncIterable<RawBatch> {
    const { text, values } = bind(statement);
    const cursor = this.#open(text, values);
    let [count, left, hasMore] = [Math.min(FIRST_FETCH, wanted), wanted, true];
    while (hasMore) {
      const { rows, fields } = await this.#fetch(cursor, count);
      hasMore = rows.length === count && left > count;
      left -= count;
      const fitting = Math.ceil((count * BATCH.bytes) / Math.max(this.#received, 1));
      count = Math.min(fitting, BATCH.rows, left);
      const columns = fields.map(({ name, dataTypeID }) => ({
        name,
        type: this.#typeNames.get(dataTypeID) ?? "user-defined",
        numeric: NUMERIC_TYPES.has(dataTypeID),
      }));
      yield { columns, rows };
    }
  }

  /** Through a cursor, which takes only one statement and lets returned rows go by unkept. */
  async run(statement: Bound): Promise<number> {
    const { text, values } = bind(statement);
    const cursor = this.#open(text, values);
    for (let returned = 0; ; ) {
      const { rows, command, rowCount } = await this.#fetch(cursor, BATCH.rows);
      returned += rows.length;
      if (rows.length === BATCH.rows) continue;
      return COUNTED_COMMANDS.test(command) ? Math.max(rowCount ?? 0, returned) : 0;
    }
  }

  async probe(sql: string): Promise<Cell[][] | undefined> {
    if (this.#isBare) return undefined;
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
    this.#backend = undefined;
    // Not awaited: that would never end if the connection were lost. The rollback queues behind it.
    void this.#cursor?.close();
    this.#cursor = undefined;
    await this.#send("ROLLBACK");
    await this.#send("DISCARD ALL");
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#terminate();
    return this.#stopping;
  }

  /** Closing the socket would leave a query running, and a function can catch a mere cancellation. */
  async #terminate(): Promise<void> {
    const backend = this.#backend;
    if (backend !== undefined && !this.#loss) {
      const other = await connect(this.#settings.address).catch(() => undefined);
      // If this fails, the statement timeout ends the query.
      await other?.query("SELECT pg_terminate_backend($1)", [backend]).catch(() => {});
      void other?.end();
    }
    void this.#client.end();
    this.#drop(connectionLost("The query was stopped."));
  }

  /** The settings pin what the tokenizer and the value parsers assume. */
  async #begin(start: string, scope: "LOCAL" | "SESSION"): Promise<void> {
    this.#isBare = start === "";
    const settings = [
      `statement_timeout = '${backstopSeconds(this.#settings)}s'`,
      "standard_conforming_strings = on",
      "extra_float_digits = 3",
      "bytea_output = hex",
    ].map((setting) => `SET ${scope} ${setting};`);
    // After a first SELECT, a transaction can no longer be made writable.
    const rows = await this.#send(`${start} ${settings.join(" ")} SELECT pg_backend_pid()`);
    this.#backend = rows[0]?.[0];
  }

  /** Sends the server's own statements, and returns the rows of them all. */
  async #send(text: string): Promise<Cell[][]> {
    this.#received = 0;
    try {
      const results = await this.#client.query<Cell[]>({ text, rowMode: "array" });
      return [results].flat().flatMap(({ rows }) => rows);
    } catch (error) {
      throw this.#explain(error);
    }
  }

  #open(text: string, values: Cell[]): Cursor<unknown[]> {
    this.#cursor = this.#client.query(
      new Cursor<unknown[]>(text, values, { rowMode: "array", types: exactTypes }),
    );
    return this.#cursor;
  }

  #fetch(cursor: Cursor<unknown[]>, count: number): Promise<pg.QueryArrayResult<unknown[]>> {
    this.#received = 0;
    return new Promise((resolve, reject) => {
      cursor.read(count, (error, rows, result) => {
        if (!error) return resolve({ ...result, rows });
        // A failed cursor has closed itself, and closing it again would never finish.
        this.#cursor = undefined;
        reject(this.#explain(error));
      });
    });
  }

  #explain(error: unknown): ToolError {
    const isFatal =
      !(error instanceof pg.DatabaseError) || /^(08(?!P01)|57P)/.test(error.code ?? "");
    return isFatal ? this.#drop(connectionLost(error)) : explainFailure(error);
  }

  #drop(reason: ToolError): ToolError {
    this.#loss ??= reason;
    this.#client.connection.stream.destroy();
    return this.#loss;
  }
}
