import { defineResource, orToolError, type Resource, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { withRatios } from "../analysis/financials.ts";
import type { PeriodKind, Statements } from "../market/statements.ts";
import { parseSymbol } from "../market/symbols.ts";
import type { Services } from "../setup/services.ts";
import { completeSymbol } from "./complete-symbol.ts";

export const companyResource: Resource<Services> = defineResource({
  uri: "stock://company/{symbol}",
  name: "company",
  title: "Company",
  description: "A company's profile, latest price, last fiscal year and last twelve months.",
  mimeType: "application/json",
  input: { symbol: z.string() },
  complete: { symbol: completeSymbol },
  async read(variables, { market, signal }) {
    const symbol = parseSymbol(variables.symbol);
    const latest = async (period: PeriodKind): Promise<Statements> => {
      const statements = await market.statements({ symbol, period }, signal);
      return { ...statements, periods: withRatios(statements.periods).slice(0, 1) };
    };
    const requests = [
      market.quote(symbol, signal),
      market.profile(symbol, signal),
      latest("annual"),
      latest("ttm"),
    ];
    const answers = await Promise.all(
      requests.map((request) => orToolError<object>(request, signal)),
    );
    if (answers.every((answer) => answer instanceof ToolError)) throw answers[0];
    const [quote, profile, annual, ttm] = answers.map((answer) =>
      answer instanceof ToolError ? { error: answer.toJSON() } : answer,
    );
    return JSON.stringify({ symbol, profile, quote, annual, ttm });
  },
});
