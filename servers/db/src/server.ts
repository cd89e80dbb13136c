import { defineServer, option } from "@org/mcp-shared";
import * as z from "zod";
import manifest from "../package.json" with { type: "json" };
import { answerWithSql } from "./prompts/answer-with-sql.ts";
import { exploreDatabase } from "./prompts/explore-database.ts";
import { optimizeQuery } from "./prompts/optimize-query.ts";
import { chartView } from "./resources/chart.ts";
import { schema } from "./resources/schema.ts";
import { table } from "./resources/table.ts";
import { openSources } from "./sources/open.ts";
import { chartQuery } from "./tools/chart-query.ts";
import { describeTable } from "./tools/describe-table.ts";
import { listTables } from "./tools/list-tables.ts";
import { query } from "./tools/query.ts";

export const server = defineServer({
  name: "db",
  version: manifest.version,
  description: manifest.description,
  instructions:
    "Find tables with list_tables, check their columns with describe_table, then query.",
  options: {
    sources: option.positionals(
      "[NAME=]SOURCE",
      "SQLite files. A source with no name is named after its file.",
      z.string().min(1),
    ),
  },
  context({ options, onClose }) {
    const sources = openSources(options.sources);
    onClose(() => sources.close());
    return { sources };
  },
  tools: [listTables, describeTable, query, chartQuery],
  resources: [schema, table, chartView],
  prompts: [exploreDatabase, answerWithSql, optimizeQuery],
});
