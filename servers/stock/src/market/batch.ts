// Helpers for the tools that take several symbols, where each symbol succeeds or fails by itself.
import { orToolError, ToolError } from "@org/mcp-shared";
import * as z from "zod";

/** The reason why one symbol has no result. */
export const symbolError = z.object({
  symbol: z.string(),
  code: z.string(),
  message: z.string(),
  hint: z.string(),
  retryable: z.boolean(),
});
export type SymbolError = z.output<typeof symbolError>;

interface SymbolOutcome<Value> {
  symbol: string;
  result: Value | ToolError;
}

/** Fetches all the symbols at once. A symbol that fails does not affect the others. */
export function fetchEach<Value>(
  symbols: readonly string[],
  fetch: (symbol: string) => Promise<Value>,
  signal: AbortSignal,
): Promise<Array<SymbolOutcome<Value>>> {
  return Promise.all(
    symbols.map(async (symbol) => ({ symbol, result: await orToolError(fetch(symbol), signal) })),
  );
}

export function collectValues<Value>(outcomes: ReadonlyArray<SymbolOutcome<Value>>): Value[] {
  return outcomes.flatMap(({ result }) => (result instanceof ToolError ? [] : [result]));
}

export function collectErrors(outcomes: ReadonlyArray<SymbolOutcome<unknown>>): SymbolError[] {
  return outcomes.flatMap(({ symbol, result }) =>
    result instanceof ToolError ? { symbol, ...result.toJSON() } : [],
  );
}

export function formatSymbolError({ symbol, code, message, hint }: SymbolError): string {
  return `${symbol}: ${code}. ${message} ${hint}`;
}

/** A retryable error is preferred as the error of the whole call, since a repeat may succeed. */
export function throwIfAllFailed(
  outcomes: ReadonlyArray<SymbolOutcome<unknown>>,
  wanted: string,
): void {
  const errors = outcomes.flatMap(({ result }) => (result instanceof ToolError ? [result] : []));
  const mainError = errors.find(({ retryable }) => retryable) ?? errors[0];
  if (!mainError || errors.length < outcomes.length) return;
  if (errors.length === 1) throw mainError;
  const failures = collectErrors(outcomes);
  const reasons = failures.map(({ symbol, message }) => `${symbol}: ${message}`).join(" ");
  throw new ToolError(mainError.code, `No symbol has ${wanted}. ${reasons}`, {
    hint: mainError.hint,
    retryable: mainError.retryable,
    details: { errors: failures },
  });
}
