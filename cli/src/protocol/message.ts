// Protocol constants, and helpers that read JSON-RPC messages without trusting their shape.
import { isObject, type JsonObject } from "@org/mcp-shared/json";
import { formatBytes } from "@org/mcp-shared/text/format";

// The SDK has these constants too, but the tap and the viewer's page do not load the SDK.
export const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
export const SERVER_INFO_KEY = "io.modelcontextprotocol/serverInfo";

/**
 * A modern request carries its own protocol version. A legacy connection opens with `initialize`.
 */
export const ERAS = ["modern", "legacy"] as const;

export type Era = (typeof ERAS)[number];

export const MODERN_VERSION = "2026-07-28";
export const LEGACY_VERSION = "2025-11-25";

/** The largest message that the CLI reads. The official clients stop at 10 MiB. */
export const MAX_MESSAGE_BYTES: number = 64 * 1024 * 1024;
export const TOO_LARGE_MESSAGE: string = `a message is larger than ${formatBytes(MAX_MESSAGE_BYTES)}`;

/**
 * Returns `value` if it is an object, or else an empty object, so that any JSON can be read safely.
 */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** Returns the objects in `value` if it is a list, or else an empty list. */
export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/**
 * Converts `value` to text. `String` is not used, because a member named `toString` makes it throw.
 */
export function asText(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export function isRequest({ method, id }: JsonObject): boolean {
  return typeof method === "string" && id !== undefined;
}

export function isReply(message: JsonObject): boolean {
  return message.method === undefined && ("result" in message || "error" in message);
}

/** Returns the protocol version that a modern request carries. */
export function requestVersion({ params }: JsonObject): string | undefined {
  const version = asObject(asObject(params)._meta)[VERSION_KEY];
  return typeof version === "string" ? version : undefined;
}
