import { defineTool, page, type Tool } from "@org/mcp-shared";
import { markdownTable } from "@org/mcp-shared/text";
import * as z from "zod";
import { tableColumn, tableStructure, tableSummary } from "../engine/schema.ts";
import type { Services } from "../setup/services.ts";
import { sourceArgument } from "../sources/arguments.ts";
import { type ColumnProfile, columnProfile, profileTable } from "../sources/profile.ts";
import { describeTableByName } from "../sources/tables.ts";
import { formatCell, formatRowCount } from "../sql/cells.ts";

const MAX_PROFILED_COLUMNS = 100;

export const describeTable: Tool<Services> = defineTool({
  name: "describe_table",
  title: "Describe a table",
  description:
    "Shows the columns, defaults, keys and indexes of a table or view, and can profile its values.",
  annotations: { effect: "read" },
  input: {
    table: z.string().min(1).describe("The table's name, without quotes."),
    source: sourceArgument,
    profile: z
      .boolean()
      .default(false)
      .describe("Add nulls, distinct counts, ranges and top values. Default: false."),
    offset: z.int().min(0).default(0).describe("Columns to skip. Default: 0."),
  },
  output: z.object({
    source: z.string(),
    ...tableSummary.shape,
    ...tableStructure.shape,
    columns: z.array(tableColumn.extend({ profile: columnProfile.optional() })),
    rowCount: z.number().optional(),
    profiledRows: z.number().optional(),
  }),
  async handler(args, { sources, signal }) {
    const source = await sources.openFor(args.table, args.source, signal);
    const table = await describeTableByName(source, args.table, signal);
    const rest = table.columns.slice(args.offset);
    const { columns, ...counts } = args.profile
      ? await profileTable(source.engine, table, rest.slice(0, MAX_PROFILED_COLUMNS), signal)
      : { columns: rest };
    return page(columns, {
      more: columns.length < rest.length,
      result: (columns) => ({ source: source.name, ...table, ...counts, columns }),
      next: (columns) => ({ offset: args.offset + columns.length }),
    });
  },
  render({ source, name, kind, comment, columns, foreignKeys, indexes, rowCount, profiledRows }) {
    const rows = columns.map((column) => {
      const notes = [
        column.primaryKey && "primary key",
        !column.nullable && "not null",
        column.default && `default ${column.default}`,
        column.comment && JSON.stringify(column.comment),
      ];
      return [
        column.name,
        column.type,
        notes.filter(Boolean).join(", "),
        ...formatProfile(column.profile),
      ];
    });
    const profileHeader =
      rowCount === undefined ? [] : ["nulls", "distinct", "min", "max", "top values"];
    const sample =
      profiledRows === rowCount ? "" : `, of which only the first ${profiledRows} were profiled`;
    return [
      `The ${kind} ${name} in ${source}:${comment ? ` ${JSON.stringify(comment)}` : ""}`,
      markdownTable(["column", "type", "notes", ...profileHeader], rows),
      ...(rowCount === undefined ? [] : [`${formatRowCount(rowCount)}${sample}`]),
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

function formatProfile(profile: ColumnProfile | undefined): string[] {
  if (!profile) return [];
  const { nulls, distinct, min, max, top } = profile;
  return [
    ...[nulls, distinct, min, max].map(formatCell),
    top.map(({ value, count }) => `${formatCell(value)} (${count})`).join(", "),
  ];
}
