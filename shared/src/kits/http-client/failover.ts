import { type ErrorCode, orToolError, ToolError } from "../../util/errors.ts";

/**
 * When providers fail in different ways, the first of these codes that occurred is reported.
 * `not_found` comes last, because a provider that could not be reached might have had the answer.
 */
const CODE_PRIORITY: readonly ErrorCode[] = [
  "rate_limited",
  "upstream_unavailable",
  "timeout",
  "invalid_arguments",
  "too_large",
  "unsupported",
  "not_found",
];

interface ProviderFailure {
  provider: string;
  error: ToolError;
}

/**
 * Tries each provider in order, and returns the first result. `attempt` gets the earlier failures,
 * so that its result can mention them. If every provider fails, the error gives all their reasons.
 *
 * @example
 * const quote = await firstSuccess(providers, signal, (provider) => provider.quote(symbol, signal));
 */
export async function firstSuccess<Provider extends { name: string }, Result>(
  providers: readonly Provider[],
  signal: AbortSignal,
  attempt: (provider: Provider, earlier: readonly ProviderFailure[]) => Promise<Result>,
): Promise<Result> {
  const failures: ProviderFailure[] = [];
  for (const provider of providers) {
    const outcome = await orToolError(attempt(provider, failures), signal);
    if (!(outcome instanceof ToolError)) return outcome;
    failures.push({ provider: provider.name, error: outcome });
  }

  const errors = failures.map(({ error }) => error);
  const [mainError] = [
    ...CODE_PRIORITY.flatMap((code) => errors.filter((error) => error.code === code)),
    ...errors,
  ];
  if (!mainError) {
    throw new ToolError("not_configured", "No provider is enabled for this.", {
      hint: "Ask the user to check --providers.",
    });
  }
  if (failures.length === 1) throw mainError;
  const reasons = failures.map(({ provider, error }) => `${provider}: ${error.message}`);
  throw new ToolError(mainError.code, `Every provider failed. ${reasons.join(" ")}`, {
    hint: mainError.hint,
    retryable: errors.some(({ retryable }) => retryable),
    details: {
      providers: failures.map(({ provider, error }) => ({ provider, ...error.toJSON() })),
    },
  });
}
