import { join } from "node:path";
import { defineServer, option, pathValue } from "@org/mcp-shared";
import * as z from "zod";
import manifest from "../package.json" with { type: "json" };
import { ExportFolder } from "./export/folder.ts";
import { answerWithSql } from "./prompts/answer-with-sql.ts";
import { exploreDatabase } from "./prompts/explore-database.ts";
import { optimizeQuery } from "./prompts/optimize-query.ts";
import { chartView } from "./resources/chart.ts";
import { schema } from "./resources/schema.ts";
import { table } from "./resources/table.ts";
import { openSources } from "./sources/open.ts";
import { chartQuery } from "./tools/chart-query.ts";
import { describeTable } from "./tools/describe-table.ts";
import { execute } from "./tools/execute.ts";
import { explain } from "./tools/explain.ts";
import { exportQuery } from "./tools/export-query.ts";
import { listTables } from "./tools/list-tables.ts";
import { query } from "./tools/query.ts";

export const server = defineServer({
  name: "db",
  version: manifest.version,
  description: manifest.description,
  instructions:
    "See the schema with list_tables, look closer at a table with describe_table, then query.",
  options: {
    sources: option.positionals(
      "[NAME=]SOURCE",
      'SQLite files, postgres:// or mysql:// URLs, and data files or folders of them, which become the tables of one source, "files". A source with no name is named after its file or database. With none, there is a writable scratch database.',
      z.string().min(1),
    ),
    write: option.flag("Offer the execute tool, which changes data and schemas."),
    exportDir: option.value(
      "DIR",
      "Where export_query saves files. Default: exports, in the state folder.",
      pathValue.optional(),
    ),
  },
  context(setup) {
    const { exportDir, stateDir } = setup.options;
    const exports = new ExportFolder(exportDir ?? join(stateDir, "exports"));
    setup.onClose(() => exports.close());
    return { sources: openSources(setup), exports };
  },
  offers: (tool, { sources, write }) => tool !== execute || write || sources.length === 0,
  tools: [listTables, describeTable, query, explain, exportQuery, chartQuery, execute],
  resources: [schema, table, chartView],
  prompts: [exploreDatabase, answerWithSql, optimizeQuery],
});
