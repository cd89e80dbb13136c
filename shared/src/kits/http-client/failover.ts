import { type ErrorCode, orToolError, ToolError } from "../../util/errors.ts";

/**
 * Which code speaks for a chain that failed in several ways, first to last. "Not found" comes
 * late: it cannot be claimed while a provider that might know could not be asked.
 */
const MOST_TELLING: readonly ErrorCode[] = [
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
 * Tries each provider in turn, telling it how the earlier ones failed so that its result can say
 * so. If all of them fail, the error gives each one's reason.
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
  const [lead] = [
    ...MOST_TELLING.flatMap((code) => errors.filter((error) => error.code === code)),
    ...errors,
  ];
  if (!lead) {
    throw new ToolError("not_configured", "No provider is enabled for this.", {
      hint: "Ask the user to check --providers.",
    });
  }
  if (failures.length === 1) throw lead;
  const reasons = failures.map(({ provider, error }) => `${provider}: ${error.message}`);
  throw new ToolError(lead.code, `Every provider failed. ${reasons.join(" ")}`, {
    hint: lead.hint,
    retryable: errors.some(({ retryable }) => retryable),
    details: {
      providers: failures.map(({ provider, error }) => ({ provider, ...error.toJSON() })),
    },
  });
}
