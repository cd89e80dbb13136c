import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import type { Services } from "../setup/services.ts";
import { paramsArgument, sourceArgument, sqlArgument } from "../sources/arguments.ts";

export const explain: Tool<Services> = defineTool({
  name: "explain",
  title: "Explain a query",
  description:
    "Shows the plan of a query without running it, and names the tables that it would scan in full.",
  annotations: { effect: "read" },
  input: {
    sql: sqlArgument.describe("One statement, without EXPLAIN."),
    params: paramsArgument,
    source: sourceArgument,
  },
  output: z.object({ plan: z.array(z.string()), fullScans: z.array(z.string()) }),
  async handler({ source, ...statement }, { sources, signal }) {
    const { engine, rethrowWithHint } = await sources.open(source, signal);
    const { steps, fullScans } = await engine.explain(statement, signal).catch(rethrowWithHint);
    return page(steps, { result: (plan) => ({ plan, fullScans }) });
  },
  render({ plan, fullScans }) {
    const verdict =
      fullScans.length === 0
        ? "No table is scanned in full."
        : `Full scan of: ${fullScans.join(", ")}. If such a table is large and few of its rows are needed, index the columns that it is filtered or joined on.`;
    return [...plan, verdict].join("\n");
  },
});
