import { defineTool, page, type Tool } from "@org/mcp-shared";
import { oneLine } from "@org/mcp-shared/text";
import * as z from "zod";
import { type Listing, listing } from "../market/company.ts";
import { formatTitle, joinLines } from "../market/format.ts";
import type { Services } from "../setup/services.ts";
import { limitArgument } from "./arguments.ts";

export const searchSymbols: Tool<Services> = defineTool({
  name: "search_symbols",
  title: "Search symbols",
  description: "Finds the ticker of a company, fund, index, currency or coin, best match first.",
  annotations: { effect: "read", openWorld: true },
  input: {
    query: z.string().trim().min(1).max(100).describe("A name or a ticker, such as Nvidia."),
    limit: limitArgument("Matches", 10, 20),
  },
  output: z.object({ results: z.array(listing), notes: z.array(z.string()) }),
  async handler({ query, limit }, { market, signal }) {
    const { results, notes } = await market.search(query, signal);
    return page(results.slice(0, limit), { result: (rows) => ({ results: rows, notes }) });
  },
  render: ({ results, notes }) =>
    joinLines(
      results.length === 0 && "No symbol matches. Try fewer words, or the company's legal name.",
      ...results.map(formatListing),
      ...notes,
    ),
});

function formatListing(found: Listing): string {
  const { type, exchange, currency, industry, source } = found;
  const facts = [formatTitle(found), type, exchange, currency, industry].filter(Boolean);
  return oneLine(`${facts.join(", ")}. Source: ${source}.`);
}
