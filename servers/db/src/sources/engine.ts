import type { ToolError } from "@org/mcp-shared";
import * as z from "zod";

/** A value as JSON carries it without loss: an integer beyond 2^53 or an exact decimal is a string. */
export const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Cell = z.output<typeof cell>;

export const tableSummary = z.object({
  name: z.string(),
  kind: z.enum(["table", "view", "materialized view"]),
  comment: z.string().optional(),
});

export interface TableSummary extends z.output<typeof tableSummary> {
  /** The name as SQL needs it: quoted, and with its schema. */
  sqlName: string;
}

export const tableColumn = z.object({
  name: z.string(),
  type: z.string(),
  nullable: z.boolean(),
  primaryKey: z.boolean(),
  default: z.string().optional(),
  comment: z.string().optional(),
});

export const tableStructure = z.object({
  columns: z.array(tableColumn),
  foreignKeys: z.array(
    z.object({
      columns: z.array(z.string()),
      references: z.object({ table: z.string(), columns: z.array(z.string()) }),
    }),
  ),
  indexes: z.array(
    z.object({ name: z.string(), columns: z.array(z.string()), unique: z.boolean() }),
  ),
});
export type Table = TableSummary & z.output<typeof tableStructure>;

export interface Statement {
  sql: string;
  params: Cell[];
}

export interface Caps {
  offset: number;
  maxRows: number;
  /** Reading stops once the rows hold this many characters, and long cells are shortened to suit. */
  maxCharacters: number;
}

export interface Column {
  name: string;
  type: string;
  /** Whether its values are numbers, even those that travel as strings. */
  numeric: boolean;
}

export interface Batch {
  /** SQLite types values and not columns, so there these describe the rows read so far. */
  columns: Column[];
  rows: Cell[][];
}

export interface Rows extends Batch {
  /** Whether the statement had further rows. */
  more: boolean;
}

export interface Plan {
  steps: string[];
  /** The tables that are read from end to end. */
  fullScans: string[];
}

export interface Script extends Statement {
  dryRun: boolean;
  /** Called before a drastic change becomes final. If it throws, nothing is changed. */
  confirm(preview: string): Promise<void>;
}

export const statementReport = z.object({
  sql: z.string(),
  /** Absent where the rows cannot be counted without running the statement. */
  changes: z.number().optional(),
  /** Rows changed through triggers, cascades and functions. */
  indirectChanges: z.number().optional(),
  ran: z.boolean(),
  reversible: z.boolean(),
});
export type StatementReport = z.output<typeof statementReport>;

/** What the tools need from a database. Each method stops its work when `signal` fires. */
export interface Engine {
  readonly dialect: string;
  /** The parts of the source that cannot be read, while the rest can. */
  readonly faults: readonly ToolError[];
  listTables(signal: AbortSignal): Promise<TableSummary[]>;
  describeTables(tables: readonly TableSummary[], signal: AbortSignal): Promise<Table[]>;
  /** The schema as SQL. */
  schema(signal: AbortSignal): Promise<string>;
  /** Runs one statement, which cannot change anything, and returns a page of its rows. */
  query(query: Statement & Caps, signal: AbortSignal): Promise<Rows>;
  /**
   * Like `query`, for every row: cells are whole, and a blob is its bytes in hex. There is at least
   * one batch, the next is read only when it is asked for, and leaving the loop frees the cursor.
   */
  scan(statement: Statement, signal: AbortSignal): AsyncIterable<Batch>;
  explain(statement: Statement, signal: AbortSignal): Promise<Plan>;
  execute(script: Script, signal: AbortSignal): Promise<StatementReport[]>;
  quoteName(name: string): string;
  /** What could make the answer to `sql` misleading. */
  warningsFor(sql: string): string[];
  /** The fault that accounts for a table's absence. */
  whyMissing(table: string): ToolError | undefined;
}
