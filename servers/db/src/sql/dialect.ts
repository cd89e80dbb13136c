// The two halves of an engine: what its SQL means, and how that SQL reaches the database.
import type { Batch, Caps, Cell, Plan, Rows, Statement, TableSummary } from "../sources/engine.ts";
import type { Parsed } from "./split.ts";
import type { Token, Tokenizer } from "./tokens.ts";

/** Runs one of the server's own statements and returns all of its rows. */
export type Select = (statement: Statement) => Promise<Batch>;

/** `lasting` survives a rollback, and `alone` cannot even run inside a transaction. */
export type Permanence = "reversible" | "lasting" | "alone";

export interface Rules {
  tokenize: Tokenizer;
  split(script: string): Parsed[];
  /** The first layer of read-only: throws for what the database's own switches would let through. */
  checkRead(tokens: readonly Token[]): void;
  /** Throws for what reaches beyond the database, which `--write` does not allow either. */
  judgeWrite(tokens: readonly Token[]): Permanence;
}

/** Statements that describe tables. Each row starts with the name that `tables` gave. */
export interface Catalog {
  /** name, kind, comment, SQL name */
  tables: string;
  /** table, name, type, nullable, in primary key, default, comment */
  columns(tables: readonly TableSummary[]): Statement;
  /** table, key's id, column, referenced table, referenced column */
  foreignKeys(tables: readonly TableSummary[]): Statement;
  /** table, name, unique, column */
  indexes(tables: readonly TableSummary[]): Statement;
  /** Either `stored`: the statements that made the schema; or `views`: name, query. */
  definitions: { stored: string } | { views: string };
}

export interface Dialect extends Rules {
  name: string;
  catalog: Catalog;
  quoteName(name: string): string;
  /** `fullScans` may hold aliases. */
  explain(select: Select, statement: Statement): Promise<Plan>;
  /** Its rows end in numbers whose sum grows with each row that the connection changes. */
  changeCounter: string;
  /** Where `changeCounter` counts inserts too: the same, but with no row if no insert can do more. */
  insertCounter?: string;
  /** Where a function can drop or truncate: each table's storage, which that replaces, and its name. */
  tableStorage?: string;
  /**
   * Where `changeCounter` misses what a delete cascades to: the parent and, if it loses rows, the
   * child, in upper case; then what follows FROM to select the child's rows that may change; then,
   * unless it is null, that the two are one table.
   */
  cascades?: string;
  /** Where it misses cascading updates: in upper case, each table and column whose change cascades. */
  cascadingKeys?: string;
  /** Where it misses the rows that a table's own conflict rule deletes: those tables, in upper case. */
  replacingTables?: string;
  /** In upper case, the names through which a change could reach a table that has no rollback. */
  lastingNames?(select: Select): Promise<ReadonlySet<string>>;
}

export interface Bound extends Parsed {
  params: Cell[];
}

export interface Transaction {
  /** Returns the count of rows that the database reports. */
  run(statement: Bound): Promise<number>;
  /** The rows of a query, or nothing if the database refuses it. The transaction goes on either way. */
  probe(sql: string): Promise<Cell[][] | undefined>;
  commit(): Promise<void>;
}

/** `bare` runs without a transaction. */
export type WriteMode = "transaction" | "bare";

export interface Driver {
  query(statement: Bound, caps: Caps, signal: AbortSignal): Promise<Rows>;
  scan(statement: Bound, signal: AbortSignal): AsyncIterable<Batch>;
  /** Whatever `work` has not committed is rolled back. */
  write<Result>(
    mode: WriteMode,
    work: (transaction: Transaction) => Promise<Result>,
    signal: AbortSignal,
  ): Promise<Result>;
}
