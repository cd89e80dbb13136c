// The errors that providers share. After any of them except `missingSettingError`, the HTTP client
// stops calling the provider for a while.
import { ToolError } from "@org/mcp-shared";

const BLOCK_SECONDS = 900;
const QUOTA_SECONDS = 3600;

export function blockedError(provider: string): ToolError {
  return rateLimitError(
    "blocked",
    `${provider} blocked the search as automated traffic.`,
    BLOCK_SECONDS,
  );
}

export function quotaError(provider: string, seconds = QUOTA_SECONDS): ToolError {
  return rateLimitError("quota", `The quota at ${provider} is used up.`, seconds);
}

export function rejectedKeyError(provider: string, variable: string): ToolError {
  return new ToolError("not_configured", `${provider} rejected the key in ${variable}.`, {
    hint: `Ask the user to correct ${variable}.`,
    details: { reason: "key" },
  });
}

export function missingSettingError(provider: string, variable: string): ToolError {
  return new ToolError("not_configured", `${provider} needs ${variable}, which is not set.`, {
    hint: `Use another provider, or ask the user to set ${variable}.`,
  });
}

function rateLimitError(reason: string, message: string, retryAfterSeconds: number): ToolError {
  return new ToolError("rate_limited", message, {
    hint: "Use another provider, or try again later.",
    details: { reason, retryAfterSeconds },
  });
}
