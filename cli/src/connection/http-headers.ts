import type { JsonObject } from "@org/mcp-shared/json";
import { asObject, asObjects, asText, requestVersion } from "../protocol/message.ts";

type Headers = Record<string, string>;

const NAME_PARAMETERS: Record<string, string> = {
  "tools/call": "name",
  "prompts/get": "name",
  "resources/read": "uri",
};
const PLAIN_VALUE = /^(?!=\?base64\?)[!-~]([ -~]*[!-~])?$/;

/** Builds the headers that Streamable HTTP requires, from the message and from earlier replies. */
export class ProtocolHeaders {
  readonly #sessionHeaders: Headers = {};
  readonly #inputSchemas = new Map<unknown, unknown>();

  get hasSession(): boolean {
    return "mcp-session-id" in this.#sessionHeaders;
  }

  for(message: JsonObject): Headers {
    const version = requestVersion(message);
    if (version === undefined) return message.method === "initialize" ? {} : this.#sessionHeaders;
    const method = asText(message.method);
    const params = asObject(message.params);
    const name = params[NAME_PARAMETERS[method] ?? ""];
    const schema = method === "tools/call" ? this.#inputSchemas.get(name) : undefined;
    return {
      "mcp-protocol-version": version,
      "mcp-method": method,
      ...(typeof name === "string" && { "mcp-name": encode(name) }),
      ...Object.fromEntries(mirroredArguments(schema, params.arguments)),
    };
  }

  recordReply({ method }: JsonObject, reply: JsonObject, sessionId: unknown): void {
    const { protocolVersion, tools } = asObject(reply.result);
    if (method === "tools/list") {
      for (const tool of asObjects(tools)) this.#inputSchemas.set(tool.name, tool.inputSchema);
    }
    if (method !== "initialize" || typeof protocolVersion !== "string") return;
    this.#sessionHeaders["mcp-protocol-version"] = protocolVersion;
    if (typeof sessionId === "string") this.#sessionHeaders["mcp-session-id"] = sessionId;
  }
}

/**
 * With `x-mcp-header`, a tool asks for an argument to be copied into a header that proxies can see.
 */
function* mirroredArguments(schema: unknown, value: unknown): Generator<[string, string]> {
  if (value === undefined || value === null) return;
  const { properties, "x-mcp-header": header } = asObject(schema);
  if (typeof header === "string") yield [`mcp-param-${header}`, encode(asText(value))];
  for (const [name, property] of Object.entries(asObject(properties))) {
    yield* mirroredArguments(property, asObject(value)[name]);
  }
}

function encode(value: string): string {
  return PLAIN_VALUE.test(value) ? value : `=?base64?${Buffer.from(value).toString("base64")}?=`;
}
