import { defineTool, page, type Tool, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { type Quote, quote } from "../market/quote.ts";
import { foldSymbol } from "../market/symbols.ts";
import { quoteSentence } from "../market/wording.ts";
import type { Services } from "../services.ts";

const MAX_SYMBOLS = 50;

const failure = z.object({
  symbol: z.string(),
  code: z.string(),
  message: z.string(),
  hint: z.string(),
  retryable: z.boolean(),
});

type Outcome = { symbol: string; quote?: Quote; error?: ToolError };

export const getQuote: Tool<Services> = defineTool({
  name: "get_quote",
  title: "Get quotes",
  description:
    "The latest price of stocks, funds, indices, currencies or crypto, with the change since the previous close. For past prices, use get_history.",
  annotations: { effect: "read", openWorld: true },
  input: {
    symbols: z
      .array(z.string().max(500))
      .min(1)
      .max(MAX_SYMBOLS)
      .describe(
        `1 to ${MAX_SYMBOLS} tickers, such as NVDA, BRK.B, VOD.L, ^GSPC, EURUSD=X or BTC-USD.`,
      ),
  },
  output: z.object({ quotes: z.array(quote), errors: z.array(failure) }),
  async handler({ symbols }, { market, signal }) {
    const outcomes = await Promise.all(
      distinct(symbols).map(async (symbol): Promise<Outcome> => {
        try {
          return { symbol, quote: await market.quote(symbol, signal) };
        } catch (error) {
          signal.throwIfAborted();
          if (error instanceof ToolError) return { symbol, error };
          throw error;
        }
      }),
    );
    if (!outcomes.some(({ quote }) => quote)) throw allFailed(outcomes);
    return page(outcomes, {
      result: (kept) => ({
        quotes: kept.flatMap(({ quote }) => quote ?? []),
        errors: failuresOf(kept),
      }),
      next: (kept) => ({ symbols: outcomes.slice(kept.length).map(({ symbol }) => symbol) }),
    });
  },
  render: ({ quotes, errors }) =>
    [
      ...quotes.map(quoteSentence),
      ...errors.map(({ symbol, code, message, hint }) => `${symbol}: ${code}. ${message} ${hint}`),
    ].join("\n"),
});

/** Models also send "AAPL, MSFT" as one item. */
function distinct(items: readonly string[]): string[] {
  const symbols = new Set(items.flatMap((item) => item.split(",").map(foldSymbol)).filter(Boolean));
  if (symbols.size > 0 && symbols.size <= MAX_SYMBOLS) return [...symbols];
  const message = `"symbols" must name 1 to ${MAX_SYMBOLS} tickers, not ${symbols.size}.`;
  throw new ToolError("invalid_arguments", message);
}

function failuresOf(outcomes: readonly Outcome[]): Array<z.output<typeof failure>> {
  return outcomes.flatMap(({ symbol, error }) => (error ? { symbol, ...error.toJSON() } : []));
}

/** A failure that may pass speaks for all, since the same call is then worth repeating. */
function allFailed(outcomes: readonly Outcome[]): ToolError {
  const errors = outcomes.flatMap(({ error }) => error ?? []);
  const lead = errors.reduce((first, error) =>
    error.retryable && !first.retryable ? error : first,
  );
  if (errors.length === 1) return lead;
  const failures = failuresOf(outcomes);
  const reasons = failures.map(({ symbol, message }) => `${symbol}: ${message}`).join(" ");
  return new ToolError(lead.code, `No symbol has a quote. ${reasons}`, {
    hint: lead.hint,
    retryable: lead.retryable,
    details: { errors: failures },
  });
}
