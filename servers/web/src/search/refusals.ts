import { ToolError } from "@org/mcp-shared";

// Each of these but `missingSetting` makes the HTTP client leave the provider alone for a while.

const BLOCK_SECONDS = 900;
const QUOTA_SECONDS = 3600;

export function blocked(provider: string): ToolError {
  return limit("blocked", `${provider} blocked the search as automated traffic.`, BLOCK_SECONDS);
}

export function overQuota(provider: string, seconds = QUOTA_SECONDS): ToolError {
  return limit("quota", `The quota at ${provider} is used up.`, seconds);
}

export function rejectedKey(provider: string, variable: string): ToolError {
  return new ToolError("not_configured", `${provider} rejected the key in ${variable}.`, {
    hint: `Ask the user to correct ${variable}.`,
    details: { reason: "key" },
  });
}

export function missingSetting(provider: string, variable: string): ToolError {
  return new ToolError("not_configured", `${provider} needs ${variable}, which is not set.`, {
    hint: `Use another provider, or ask the user to set ${variable}.`,
  });
}

function limit(reason: string, message: string, retryAfterSeconds: number): ToolError {
  return new ToolError("rate_limited", message, {
    hint: "Use another provider, or try again later.",
    details: { reason, retryAfterSeconds },
  });
}
