import * as z from "zod";

/** A value as JSON carries it without loss: an integer beyond 2^53 is a string. */
export const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export type Cell = z.output<typeof cell>;

export const tableSummary = z.object({ name: z.string(), kind: z.enum(["table", "view"]) });
export type TableSummary = z.output<typeof tableSummary>;

export const tableStructure = z.object({
  columns: z.array(
    z.object({
      name: z.string(),
      type: z.string(),
      nullable: z.boolean(),
      primaryKey: z.boolean(),
      default: z.string().optional(),
    }),
  ),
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
export type TableStructure = z.output<typeof tableStructure>;

export interface Query {
  sql: string;
  params: Cell[];
  offset: number;
  maxRows: number;
  /** Reading stops once the rows hold this many characters, and long cells are shortened to suit. */
  maxCharacters: number;
}

export interface Rows {
  columns: Array<{ name: string; type: string }>;
  rows: Cell[][];
  /** Whether the statement had further rows. */
  more: boolean;
}

/** What the tools need from a database. Each method stops its work when `signal` fires. */
export interface Engine {
  readonly dialect: string;
  listTables(signal: AbortSignal): Promise<TableSummary[]>;
  describeTable(table: string, signal: AbortSignal): Promise<TableStructure>;
  /** The statements that would create the schema. */
  schema(signal: AbortSignal): Promise<string>;
  /** Runs one statement, which cannot change anything. */
  query(query: Query, signal: AbortSignal): Promise<Rows>;
  quoteName(name: string): string;
}
