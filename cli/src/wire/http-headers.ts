import type { JsonObject } from "@org/mcp-shared/json";
import { fieldsOf, objectsIn, textOf, versionOf } from "./message.ts";

type Headers = Record<string, string>;

const NAMED_BY: Record<string, string> = {
  "tools/call": "name",
  "prompts/get": "name",
  "resources/read": "uri",
};
const PLAIN_VALUE = /^(?!=\?base64\?)[!-~]([ -~]*[!-~])?$/;

/** The headers that Streamable HTTP wants beside a message, learned from the messages themselves. */
export class ProtocolHeaders {
  readonly #connection: Headers = {};
  readonly #inputSchemas = new Map<unknown, unknown>();

  get hasSession(): boolean {
    return "mcp-session-id" in this.#connection;
  }

  for(message: JsonObject): Headers {
    const version = versionOf(message);
    if (version === undefined) return message.method === "initialize" ? {} : this.#connection;
    const [method, params] = [textOf(message.method), fieldsOf(message.params)];
    const name = params[NAMED_BY[method] ?? ""];
    const schema = method === "tools/call" ? this.#inputSchemas.get(name) : undefined;
    return {
      "mcp-protocol-version": version,
      "mcp-method": method,
      ...(typeof name === "string" && { "mcp-name": encode(name) }),
      ...Object.fromEntries(mirroredArguments(schema, params.arguments)),
    };
  }

  learn({ method }: JsonObject, reply: JsonObject, sessionId: unknown): void {
    const { protocolVersion, tools } = fieldsOf(reply.result);
    if (method === "tools/list") {
      for (const tool of objectsIn(tools)) this.#inputSchemas.set(tool.name, tool.inputSchema);
    }
    if (method !== "initialize" || typeof protocolVersion !== "string") return;
    this.#connection["mcp-protocol-version"] = protocolVersion;
    if (typeof sessionId === "string") this.#connection["mcp-session-id"] = sessionId;
  }
}

/** A tool may ask, with `x-mcp-header`, for an argument to be repeated where a proxy can see it. */
function* mirroredArguments(schema: unknown, value: unknown): Generator<[string, string]> {
  if (value === undefined || value === null) return;
  const { properties, "x-mcp-header": header } = fieldsOf(schema);
  if (typeof header === "string") yield [`mcp-param-${header}`, encode(textOf(value))];
  for (const [name, property] of Object.entries(fieldsOf(properties))) {
    yield* mirroredArguments(property, fieldsOf(value)[name]);
  }
}

function encode(value: string): string {
  return PLAIN_VALUE.test(value) ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
