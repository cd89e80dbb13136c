import { defineTool, page, type Tool } from "@org/mcp-shared";
import { markdownTable } from "@org/mcp-shared/text";
import * as z from "zod";
import { cell } from "../engine/schema.ts";
import type { Services } from "../setup/services.ts";
import { paramsArgument, sourceArgument, sqlArgument } from "../sources/arguments.ts";
import { formatCell, formatRowCount } from "../sql/cells.ts";

const DEFAULT_ROWS = 100;
const MAX_ROWS = 10_000;

export const query: Tool<Services> = defineTool({
  name: "query",
  title: "Query",
  description:
    "Runs one read-only SQL statement and returns its rows. Aggregate in SQL rather than " +
    "paging through a table. Exact decimals and integers beyond 2^53 come back as strings.",
  annotations: { effect: "read" },
  input: {
    sql: sqlArgument.describe("One statement, with ? where a value from params belongs."),
    params: paramsArgument,
    source: sourceArgument,
    maxRows: z
      .int()
      .min(1)
      .max(MAX_ROWS)
      .default(DEFAULT_ROWS)
      .describe(`Rows to return, 1 to ${MAX_ROWS}. Default: ${DEFAULT_ROWS}.`),
    offset: z.int().min(0).default(0).describe("Rows to skip; use it with ORDER BY. Default: 0."),
  },
  output: z.object({
    columns: z.array(z.object({ name: z.string(), type: z.string() })),
    rows: z.array(z.array(cell)),
    truncated: z.boolean(),
    warnings: z.array(z.string()).optional(),
  }),
  async handler({ source, ...query }, { sources, signal, maxOutput }) {
    const { engine, rethrowWithHint } = await sources.open(source, signal);
    const { columns, rows, more } = await engine
      .query({ ...query, maxCharacters: maxOutput }, signal)
      .catch(rethrowWithHint);
    const warnings = engine.warningsFor(query.sql);
    return page(rows, {
      more,
      result: (rows, truncated) => ({
        columns,
        rows,
        truncated,
        ...(warnings.length > 0 && { warnings }),
      }),
      next: (rows) => ({ offset: query.offset + rows.length }),
    });
  },
  render({ columns, rows, warnings = [] }) {
    const table = markdownTable(
      columns.map(({ name }) => name),
      rows.map((row) => row.map(formatCell)),
    );
    return [table, formatRowCount(rows.length), ...warnings.map((text) => `Warning: ${text}`)].join(
      "\n",
    );
  },
});
