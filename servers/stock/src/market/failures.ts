import { orToolError, ToolError } from "@org/mcp-shared";
import * as z from "zod";

/** Why one symbol of several has no result. */
export const failure = z.object({
  symbol: z.string(),
  code: z.string(),
  message: z.string(),
  hint: z.string(),
  retryable: z.boolean(),
});
export type Failure = z.output<typeof failure>;

interface Outcome<Value> {
  symbol: string;
  result: Value | ToolError;
}

/** Asks about all the symbols at once. One that fails does not spoil the others. */
export function askEach<Value>(
  symbols: readonly string[],
  ask: (symbol: string) => Promise<Value>,
  signal: AbortSignal,
): Promise<Array<Outcome<Value>>> {
  return Promise.all(
    symbols.map(async (symbol) => ({ symbol, result: await orToolError(ask(symbol), signal) })),
  );
}

export function successesOf<Value>(outcomes: ReadonlyArray<Outcome<Value>>): Value[] {
  return outcomes.flatMap(({ result }) => (result instanceof ToolError ? [] : [result]));
}

export function failuresOf(outcomes: ReadonlyArray<Outcome<unknown>>): Failure[] {
  return outcomes.flatMap(({ symbol, result }) =>
    result instanceof ToolError ? { symbol, ...result.toJSON() } : [],
  );
}

export function failureText({ symbol, code, message, hint }: Failure): string {
  return `${symbol}: ${code}. ${message} ${hint}`;
}

/** Throws if all failed. A failure that may pass speaks for all, as the call is worth repeating. */
export function requireSome(outcomes: ReadonlyArray<Outcome<unknown>>, wanted: string): void {
  const errors = outcomes.map(({ result }) => result).filter((one) => one instanceof ToolError);
  const lead = errors.find(({ retryable }) => retryable) ?? errors[0];
  if (!lead || errors.length < outcomes.length) return;
  if (errors.length === 1) throw lead;
  const failures = failuresOf(outcomes);
  const reasons = failures.map(({ symbol, message }) => `${symbol}: ${message}`).join(" ");
  throw new ToolError(lead.code, `No symbol has ${wanted}. ${reasons}`, {
    hint: lead.hint,
    retryable: lead.retryable,
    details: { errors: failures },
  });
}
