import { isObject, type JsonObject } from "@org/mcp-shared/json";

// The SDK has these too, but the tap and the viewer's page do without the SDK.
export const VERSION_KEY = "io.modelcontextprotocol/protocolVersion";
export const SERVER_KEY = "io.modelcontextprotocol/serverInfo";

/** `value` if it is an object, and else an empty one: for reading JSON that may be anything. */
export function fieldsOf(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

/** The objects in `value`, if it is a list. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : [];
}

/** `value` as text. Unlike `String`, it cannot be made to throw by a member named `toString`. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (JSON.stringify(value) ?? "");
}

export function isRequest({ method, id }: JsonObject): boolean {
  return typeof method === "string" && id !== undefined;
}

export function isReply(message: JsonObject): boolean {
  return message.method === undefined && ("result" in message || "error" in message);
}

/** The revision that a modern request carries. */
export function versionOf({ params }: JsonObject): string | undefined {
  const version = fieldsOf(fieldsOf(params)._meta)[VERSION_KEY];
  return typeof version === "string" ? version : undefined;
}
