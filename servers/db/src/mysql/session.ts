import { promisify } from "node:util";
import { systemCodeOf, ToolError } from "@org/mcp-shared";
import { connectionLost } from "../remote/connect.ts";
import {
  backstopSeconds,
  type RawBatch,
  type RemoteSettings,
  type Session,
} from "../remote/session.ts";
import type { Cell } from "../sources/engine.ts";
import { wholeCell } from "../sql/cells.ts";
import type { Bound } from "../sql/dialect.ts";
import { connect, type Link } from "./connect.ts";
import { explainFailure } from "./failures.ts";
import { Results } from "./results.ts";
import { bind } from "./values.ts";

const ALL_ROWS = Number.POSITIVE_INFINITY;
/** Modes in which the server would read quotes otherwise than the tokenizer does. */
const QUOTING_MODES = /^(ANSI|ANSI_QUOTES|DB2|MAXDB|MSSQL|NO_BACKSLASH_ESCAPES|ORACLE|POSTGRESQL)$/;

export class MysqlSession implements Session {
  readonly #link: Link;
  readonly #settings: RemoteSettings;
  #setUp = "";
  #results: Results | undefined;
  #loss: ToolError | undefined;
  #stopping: Promise<void> | undefined;

  private constructor(link: Link, settings: RemoteSettings) {
    this.#link = link;
    this.#settings = settings;
    link.connection.on("error", (error) => this.#drop(error));
  }

  static async open(settings: RemoteSettings): Promise<Session> {
    const session = new MysqlSession(await connect(settings.address), settings);
    const [[version, modes] = []] = await session.#send("SELECT version(), @@sql_mode");
    const kept = String(modes)
      .split(",")
      .filter((mode) => !QUOTING_MODES.test(mode));
    const seconds = backstopSeconds(settings);
    const limit = String(version).includes("MariaDB")
      ? `max_statement_time = ${seconds}`
      : `max_execution_time = ${seconds * 1000}`;
    session.#setUp = `SET NAMES utf8mb4, sql_mode = '${kept.join()}', ${limit}`;
    return session;
  }

  get isAlive(): boolean {
    return !this.#loss && !this.#stopping;
  }

  async beginRead(wanted: number): Promise<void> {
    // The limit only saves work: a statement's own LIMIT overrides it.
    await this.#send(
      `${this.#setUp}, sql_select_limit = ${Number.isSafeInteger(wanted) ? wanted : "DEFAULT"}`,
    );
    // A read-only transaction alone would let DDL through, which commits it first.
    await this.#send("SET SESSION TRANSACTION READ ONLY");
    await this.#send("START TRANSACTION READ ONLY");
  }

  /** Unlike START TRANSACTION, this opens a new transaction after each statement that commits. */
  async beginWrite(): Promise<void> {
    await this.#send(`${this.#setUp}, autocommit = 0`);
  }

  read(statement: Bound, wanted: number): AsyncIterable<RawBatch> {
    return this.#stream(bind(statement), wanted);
  }

  async run(statement: Bound): Promise<number> {
    let returned = 0;
    for await (const { rows } of this.#stream(bind(statement), ALL_ROWS)) returned += rows.length;
    // With RETURNING, the rows take the place of the count.
    const returnsChanges = statement.tokens.some(({ word }) => word === "RETURNING");
    return returnsChanges ? returned : (this.#results?.changes ?? 0);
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
    // The only way to leave a result early is to leave the connection.
    if (!this.isAlive || this.#isBusy) return this.stop();
    const { connection } = this.#link;
    await promisify(connection.reset.bind(connection))();
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#kill();
    return this.#stopping;
  }

  get #isBusy(): boolean {
    return this.#results?.isComplete === false;
  }

  /** Closing the socket would leave a query running. */
  async #kill(): Promise<void> {
    if (this.#isBusy && !this.#loss) {
      // If this fails, the statement's time limit ends it.
      const other = await connect(this.#settings.address).catch(() => undefined);
      if (other) {
        await new Promise((resolve) =>
          other.connection.query(`KILL ${this.#link.connection.threadId}`, resolve),
        );
        other.connection.end();
      }
    } else if (!this.#loss) {
      this.#link.connection.end();
    }
    this.#drop("The query was stopped.");
  }

  async #send(sql: string): Promise<Cell[][]> {
    const cells: Cell[][] = [];
    for await (const { rows } of this.#stream(sql, ALL_ROWS)) {
      cells.push(...rows.map((row) => row.map(wholeCell)));
    }
    return cells;
  }

  async *#stream(sql: string, wanted: number): AsyncIterable<RawBatch> {
    if (this.#loss) throw this.#loss;
    try {
      this.#results = new Results(this.#link.connection, sql, wanted);
      yield* this.#results.batches();
    } catch (error) {
      const isRefusal =
        error instanceof Error &&
        "sqlState" in error &&
        !("fatal" in error) &&
        !/SHUTDOWN|TOO_LARGE/.test(systemCodeOf(error) ?? "");
      throw isRefusal ? explainFailure(error) : this.#drop(error);
    }
  }

  #drop(error: unknown): ToolError {
    this.#loss ??= connectionLost(error);
    this.#link.destroy();
    this.#results?.fail(this.#loss);
    return this.#loss;
  }
}
