import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { type ErrorCode, messageOf, ToolError } from "../../util/errors.ts";
import { mapStrings } from "../../util/json.ts";
import { nearest } from "../../util/nearest.ts";
import type { Secrets } from "../../util/secrets.ts";
import { sliceText } from "../../util/text/format.ts";

const SERVER_SIDE: ReadonlySet<ErrorCode> = new Set([
  "timeout",
  "rate_limited",
  "upstream_unavailable",
  "not_configured",
  "internal",
]);

/** Any thrown value as an error that is safe to send: secrets go first, then excess length. */
export function toSendable(thrown: unknown, secrets: Secrets, maxOutput: number): ToolError {
  const error =
    thrown instanceof ToolError
      ? thrown
      : new ToolError("internal", `Unexpected error: ${messageOf(thrown)}`);
  const clean = (text: string, limit: number): string => {
    const safe = secrets.redact(text);
    return (safe.length > limit ? `${sliceText(safe, limit - 6)} [cut]` : safe).toWellFormed();
  };
  const details = error.details && mapStrings(error.details, (text) => clean(text, 1000));
  const hint = clean(error.hint, Math.floor(maxOutput / 2));
  return new ToolError(error.code, clean(error.message, maxOutput - hint.length - 40), {
    hint,
    retryable: error.retryable,
    details: details && JSON.stringify(details).length <= maxOutput ? details : undefined,
  });
}

/** The text stands alone, as some hosts pass nothing else of an error on to the model. */
export function toErrorResult(error: ToolError): CallToolResult {
  return {
    isError: true,
    content: [{ type: "text", text: `${error.code}: ${error.message}\nNext: ${error.hint}` }],
    _meta: { error: error.toJSON() },
  };
}

/** Resources and prompts have no error result, so the same shape travels in `data`. */
export function toProtocolError(error: ToolError, uri?: string): ProtocolError {
  const { InternalError, InvalidParams } = ProtocolErrorCode;
  const code = SERVER_SIDE.has(error.code) ? InternalError : InvalidParams;
  return new ProtocolError(code, `${error.message} ${error.hint}`, { ...error.toJSON(), uri });
}

/** Finds a tool or prompt, or throws the JSON-RPC error that names the nearest one. */
export function findByName<Item extends { name: string }>(
  kind: "tool" | "prompt",
  name: string,
  items: readonly Item[],
  secrets: Secrets,
): Item {
  const found = items.find((item) => item.name === name);
  if (found) return found;
  const meant = nearest(
    name,
    items.map((item) => item.name),
  );
  const message = `There is no ${kind} "${sliceText(secrets.redact(name), 128)}".`;
  const hint = meant ? `The nearest is "${meant}".` : `This server offers no ${kind}s.`;
  throw new ProtocolError(ProtocolErrorCode.InvalidParams, `${message} ${hint}`, {
    code: `unknown_${kind}`,
    message,
    hint,
    retryable: false,
    nearest: meant,
  });
}
