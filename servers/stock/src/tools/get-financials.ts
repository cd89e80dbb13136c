import { defineTool, page, type Tool } from "@org/mcp-shared";
import * as z from "zod";
import { comparabilityNotes, formatStatements, withRatios } from "../analysis/financials.ts";
import { PERIODS, statements } from "../market/statements.ts";
import type { Services } from "../setup/services.ts";
import { checkOffset, limitArgument, offsetArgument, symbolArgument } from "./arguments.ts";

export const getFinancials: Tool<Services> = defineTool({
  name: "get_financials",
  title: "Get financial statements",
  description:
    "A company's income statement, balance sheet and cash flow, newest first, with margins and growth. From its SEC filings, with links, or else from Yahoo.",
  annotations: { effect: "read", openWorld: true },
  input: {
    symbol: symbolArgument,
    period: z
      .enum(PERIODS)
      .default("annual")
      .describe("ttm is the trailing twelve months. Default: annual."),
    limit: limitArgument("Periods", 4, 100),
    offset: offsetArgument,
  },
  output: statements,
  async handler({ symbol, period, limit, offset }, { market, signal }) {
    const all = await market.statements({ symbol, period }, signal);
    checkOffset(offset, all.periods.length);
    const periods = withRatios(all.periods).slice(offset, offset + limit);
    const notes = [...all.notes, ...comparabilityNotes(periods)];
    return page(periods, {
      result: (rows) => ({ ...all, notes, periods: rows }),
      next: (rows) => ({ offset: offset + rows.length, limit: limit - rows.length }),
    });
  },
  render: formatStatements,
});
