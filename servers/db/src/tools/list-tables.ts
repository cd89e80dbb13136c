import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../services.ts";
import { tableSummary } from "../sources/engine.ts";
import { listAllTables, matchesPattern } from "../sources/list.ts";

export const listTables: Tool<Services> = defineTool({
  name: "list_tables",
  title: "List tables",
  description: "Lists the tables and views of the databases. Start here.",
  annotations: { effect: "read" },
  input: {
    source: z.string().min(1).optional().describe("Only this database. Default: all."),
    pattern: z
      .string()
      .max(256)
      .default("")
      .describe('Part of a name, or a pattern such as "order*".'),
    offset: z.int().min(0).default(0).describe("Tables to skip. Default: 0."),
  },
  output: z.object({
    tables: z.array(tableSummary.extend({ source: z.string() })),
    errors: z.array(z.object({ source: z.string(), code: z.string(), message: z.string() })),
  }),
  async handler({ source, pattern, offset }, { sources, signal }) {
    const { tables, errors } = await listAllTables(sources.select(source), signal);
    const matches = tables.filter(({ name }) => matchesPattern(name, pattern));
    return page(matches.slice(offset), {
      result: (tables) => ({ tables, errors }),
      next: (tables) => ({ offset: offset + tables.length }),
    });
  },
  render({ tables, errors }) {
    const lines = tables.flatMap(({ source, name, kind }, index) => [
      ...(source === tables[index - 1]?.source ? [] : [`Source ${source}:`]),
      `- ${name}${kind === "view" ? " (view)" : ""}`,
    ]);
    const failures = errors.map(({ source, message }) => `Source ${source} failed: ${message}`);
    return [lines.join("\n") || "No tables found.", ...failures].join("\n");
  },
});
