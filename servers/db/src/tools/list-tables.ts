import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { tableSummary } from "../engine/schema.ts";
import type { Services } from "../setup/services.ts";
import { MAX_DETAILED_TABLES, summarizeColumns } from "../sources/schema-summary.ts";
import { type ListedTable, listAllTables, matchesPattern } from "../sources/tables.ts";

const entry = tableSummary.extend({ source: z.string(), columns: z.string().optional() });
type Entry = z.output<typeof entry>;

const NAMES_ONLY_NOTE =
  "Columns are left out to save room. Narrow the list with pattern, or set columns to true.";

export const listTables: Tool<Services> = defineTool({
  name: "list_tables",
  title: "List tables",
  description:
    "Shows the schema of the databases: tables and views with their columns, keys and comments. Start here.",
  annotations: { effect: "read" },
  input: {
    source: z.string().min(1).optional().describe("Only this database. Default: all."),
    pattern: z
      .string()
      .max(256)
      .default("")
      .describe('Part of a name, or a pattern such as "order*".'),
    columns: z.boolean().optional().describe("Whether to show columns. Default: if they all fit."),
    offset: z.int().min(0).default(0).describe("Tables to skip. Default: 0."),
  },
  output: z.object({
    tables: z.array(entry),
    total: z.number(),
    dialects: z.array(z.object({ source: z.string(), dialect: z.string() })),
    errors: z.array(z.object({ source: z.string(), code: z.string(), message: z.string() })),
    note: z.string().optional(),
  }),
  async handler({ source, pattern, columns, offset }, { sources, signal, maxOutput }) {
    const { tables, dialects, errors } = await listAllTables(sources.select(source), signal);
    const matches = tables.filter(({ name }) => matchesPattern(name, pattern));
    const rest = matches.slice(offset);
    const summary = { total: matches.length, dialects, errors };

    let detailed: Entry[] | undefined;
    if (columns ?? matches.length <= MAX_DETAILED_TABLES) {
      detailed = await withColumns(rest.slice(0, MAX_DETAILED_TABLES), signal);
      if (!columns && JSON.stringify({ tables: detailed, ...summary }).length > maxOutput) {
        detailed = undefined;
      }
    }
    const note = detailed || columns === false ? undefined : NAMES_ONLY_NOTE;
    const entries: Entry[] = detailed ?? rest;
    return page(entries, {
      more: entries.length < rest.length,
      result: (tables) => ({ tables, ...summary, note }),
      next: (tables) => ({ offset: offset + tables.length }),
    });
  },
  render({ tables, total, dialects, errors, note }) {
    return [
      ...dialects.flatMap(({ source, dialect }) => [
        `Source ${source} (${dialect}):`,
        ...tables.filter((table) => table.source === source).map(formatEntry),
      ]),
      total === 0 && "No tables found.",
      total > tables.length && `${tables.length} of ${total} tables.`,
      ...errors.map(({ source, message }) => `Failed in ${source}: ${message}`),
      note,
    ]
      .filter(Boolean)
      .join("\n");
  },
});

async function withColumns(tables: readonly ListedTable[], signal: AbortSignal): Promise<Entry[]> {
  const engines = new Map(tables.map(({ source, engine }) => [source, engine]));
  const entries = [...engines].map(async ([source, engine]) => {
    const sourceTables = tables.filter((table) => table.source === source);
    return (await engine.describeTables(sourceTables, signal)).map((table) => {
      const { name, kind, comment } = table;
      return { source, name, kind, comment, columns: summarizeColumns(table) };
    });
  });
  return (await Promise.all(entries)).flat();
}

function formatEntry({ name, kind, comment, columns }: Entry): string {
  const details = [
    kind !== "table" && ` (${kind})`,
    comment && ` ${JSON.stringify(comment)}`,
    columns && `: ${columns}`,
  ];
  return `- ${name}${details.filter(Boolean).join("")}`;
}
