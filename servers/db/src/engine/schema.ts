// The shapes in which tables and values appear in results.
import * as z from "zod";

/**
 * The schema of a `Cell`. It is not beside that type, so that child processes need not load zod.
 */
export const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const tableSummary = z.object({
  name: z.string(),
  kind: z.enum(["table", "view", "materialized view"]),
  comment: z.string().optional(),
});

export interface TableSummary extends z.output<typeof tableSummary> {
  /** The name as SQL needs it, with quotes and with its schema. */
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
