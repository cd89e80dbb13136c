import { defineTool, page, type Tool, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../services.ts";
import { paramsArgument, sourceArgument, sqlArgument } from "../sources/arguments.ts";
import { type StatementReport, statementReport } from "../sources/engine.ts";
import { countRows } from "../sql/show.ts";
import { MAX_UNCONFIRMED_ROWS } from "../writing/effects.ts";

const STATEMENTS_SHOWN = 50;

export const execute: Tool<Services> = defineTool({
  name: "execute",
  title: "Change a database",
  description:
    "Runs SQL that changes data or the schema, as one transaction. The user must confirm a drop, a " +
    `truncate, and an update or delete of over ${MAX_UNCONFIRMED_ROWS} rows or of a whole table.`,
  annotations: { effect: "destroy" },
  asks: true,
  input: {
    sql: sqlArgument.describe(
      "A script, or one statement with ? where a value from params belongs.",
    ),
    params: paramsArgument,
    source: sourceArgument,
    dryRun: z
      .boolean()
      .default(false)
      .describe("Only count the rows that would change. Default: false."),
  },
  output: z.object({
    changes: z.number(),
    dryRun: z.boolean(),
    statements: z.array(statementReport),
    warning: z.string().optional(),
  }),
  async handler({ source, sql, params, dryRun }, { sources, confirm, signal }) {
    const { name, engine, writable, pointElsewhere } = await sources.open(source, signal);
    if (!writable) {
      throw new ToolError("permission_denied", `The source ${name} is read-only.`, {
        hint: "Choose a source that is a database.",
      });
    }
    const ask = (preview: string): Promise<void> => confirm(`Run this on ${name}?\n${preview}`);
    const reports = await engine
      .execute({ sql, params, dryRun, confirm: ask }, signal)
      .catch(pointElsewhere);
    const changes = reports.reduce((sum, report) => sum + (report.changes ?? 0), 0);
    const warning = warningFor(reports, engine.dialect, dryRun);
    return page(reports.slice(0, STATEMENTS_SHOWN), {
      more: reports.length > STATEMENTS_SHOWN,
      result: (statements) => ({ changes, dryRun, statements, warning }),
      advice: `The total covers all ${reports.length} statements. Do not repeat the call to see the rest.`,
    });
  },
  render({ changes, dryRun, statements, warning }) {
    const total = dryRun
      ? `Dry run: ${countRows(changes)} would change. Nothing was changed.`
      : `Committed: ${countRows(changes)} changed.`;
    return [total, ...statements.map(showReport), ...(warning ? [warning] : [])].join("\n");
  },
});

function warningFor(
  reports: readonly StatementReport[],
  dialect: string,
  dryRun: boolean,
): string | undefined {
  const first = reports.findIndex(({ reversible }) => !reversible) + 1;
  if (first === 0) return undefined;
  const consequence = dryRun
    ? "neither it nor what follows was run or checked"
    : "this was not one transaction";
  return `${dialect} cannot roll back statement ${first}, so ${consequence}.`;
}

function showReport({ sql, changes, indirectChanges, ran }: StatementReport): string {
  const facts = [
    changes === undefined ? "rows not counted" : countRows(changes),
    indirectChanges && `${indirectChanges} more through triggers, cascades or functions`,
    !ran && "not run",
  ];
  return `- ${sql}: ${facts.filter(Boolean).join(", ")}`;
}
