// The half of an engine that knows the database's SQL. `Driver` is the other half.

import type { Batch } from "../sql/cells.ts";
import type { Statement } from "../sql/parameters.ts";
import type { ParsedStatement } from "../sql/split.ts";
import type { Token, Tokenizer } from "../sql/tokens.ts";
import type { Inspection, Reversibility, Step } from "./effects.ts";
import type { TableSummary } from "./schema.ts";

/** Runs a read-only statement that we wrote, and returns all of its rows. */
export type Select = (statement: Statement) => Promise<Batch>;

/** How a dialect's SQL is tokenized, and which statements are allowed. */
export interface Rules {
  tokenize: Tokenizer;
  split(script: string): ParsedStatement[];
  /**
   * Throws for a statement that is not a read, or that the database's read-only mode would not
   * stop.
   */
  checkRead(tokens: readonly Token[]): void;
  /**
   * Throws for a statement that reaches beyond the database, which even `--write` does not allow.
   */
  classifyWrite(tokens: readonly Token[]): Reversibility;
  /**
   * Whether the statement is of a form that destroys nothing, or nothing that the engine's `Meter`
   * would miss. The user is asked about any other statement.
   */
  isKnownForm(tokens: readonly Token[]): boolean;
}

/** The queries that describe a schema. A "table" column holds a name that `tables` returned. */
export interface Catalog {
  /** The columns are: name, kind, comment, SQL name. */
  tables: string;
  /** The columns are: table, name, type, is nullable, is in the primary key, default, comment. */
  columns(tables: readonly TableSummary[]): Statement;
  /** The columns are: table, id of the key, column, referenced table, referenced column. */
  foreignKeys(tables: readonly TableSummary[]): Statement;
  /** The columns are: table, name of the index, is unique, column. */
  indexes(tables: readonly TableSummary[]): Statement;
  /**
   * `stored` selects the original CREATE statements, for a database that keeps them. Otherwise
   * `views` selects the name and the query of each view.
   */
  definitions: { stored: string } | { views: string };
}

export interface Plan {
  steps: string[];
  /** The tables that are read from start to end. */
  fullScans: string[];
}

export interface Dialect extends Rules {
  /** The name that results and prompts show, such as "PostgreSQL". */
  name: string;
  catalog: Catalog;
  quoteName(name: string): string;
  /** Returns the plan of a statement. `fullScans` may hold aliases, which the caller resolves. */
  explain(select: Select, statement: Statement): Promise<Plan>;
  /** Finds out what the steps of a script can reach, before any of them runs. */
  inspectScript(steps: Step[], select: Select): Promise<Inspection>;
}
