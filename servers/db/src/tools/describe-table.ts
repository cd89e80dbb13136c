import { defineTool, page, type Tool } from "@org/mcp-shared";
import { markdownTable } from "@org/mcp-shared/text";
import * as z from "zod";
import type { Services } from "../services.ts";
import { sourceArgument } from "../sources/arguments.ts";
import { tableStructure, tableSummary } from "../sources/engine.ts";
import { findTable } from "../sources/sources.ts";

export const describeTable: Tool<Services> = defineTool({
  name: "describe_table",
  title: "Describe a table",
  description:
    "Shows the columns, keys and indexes of a table or view. Use it before you write a query.",
  annotations: { effect: "read" },
  input: {
    table: z.string().min(1).describe("The table's name, without quotes."),
    source: sourceArgument,
    offset: z.int().min(0).default(0).describe("Columns to skip. Default: 0."),
  },
  output: z.object({ source: z.string(), ...tableSummary.shape, ...tableStructure.shape }),
  async handler(args, { sources, signal }) {
    const source = sources.get(args.source);
    const table = await findTable(source, args.table, signal);
    const structure = await source.engine.describeTable(table.name, signal);
    return page(structure.columns.slice(args.offset), {
      result: (columns) => ({ source: source.name, ...table, ...structure, columns }),
      next: (columns) => ({ offset: args.offset + columns.length }),
    });
  },
  render({ source, name, kind, columns, foreignKeys, indexes }) {
    const rows = columns.map((column) => {
      const notes = [
        column.primaryKey && "primary key",
        !column.nullable && "not null",
        column.default && `default ${column.default}`,
      ];
      return [column.name, column.type, notes.filter(Boolean).join(", ")];
    });
    return [
      `The ${kind} ${name} in ${source}:`,
      markdownTable(["column", "type", "notes"], rows),
      ...foreignKeys.map(
        ({ columns, references }) =>
          `Foreign key (${columns.join(", ")}) references ${references.table} (${references.columns.join(", ")})`,
      ),
      ...indexes.map(
        ({ name, columns, unique }) =>
          `${unique ? "Unique index" : "Index"} ${name} (${columns.join(", ")})`,
      ),
    ].join("\n");
  },
});
