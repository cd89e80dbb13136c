import type { JsonObject } from "@org/mcp-shared/json";
import { asObject } from "../../protocol/message.ts";
import { schemaTypes } from "../../protocol/schema.ts";
import { isSafeToCall } from "./tool-effects.ts";

const MAX_TOOLS = 25;
const UNKNOWN_TOOL = "mcp_cli_check_no_such_tool";
const SCALARS = ["string", "number", "integer", "boolean", "null"];

/** A tool call that the check makes, with the purpose of the call. */
export interface TestCall {
  purpose: "valid" | "invalid" | "unknown";
  name: string;
  arguments: JsonObject;
}

/** Plans the calls that are safe to make. The calls that may crash the server come last. */
export function planTestCalls(tools: JsonObject[]): TestCall[] {
  const unsafeNames = new Set(tools.filter((tool) => !isSafeToCall(tool)).map(({ name }) => name));
  const safe = tools.filter(({ name }) => !unsafeNames.has(name)).slice(0, MAX_TOOLS);
  const testCalls = (
    purpose: TestCall["purpose"],
    argumentsFor: typeof validArguments,
  ): TestCall[] =>
    safe.flatMap((tool) => {
      const args = argumentsFor(tool);
      return args && typeof tool.name === "string"
        ? [{ purpose, name: tool.name, arguments: args }]
        : [];
    });
  const unknown: TestCall = { purpose: "unknown", name: UNKNOWN_TOOL, arguments: {} };
  return [
    ...testCalls("valid", validArguments),
    ...testCalls("invalid", invalidArguments),
    ...(unsafeNames.has(UNKNOWN_TOOL) ? [] : [unknown]),
  ];
}

/** A valid call is made only to a tool that needs no arguments and stays inside the server. */
function validArguments(tool: JsonObject): JsonObject | undefined {
  return asObject(tool.annotations).openWorldHint === false && !needsArguments(tool)
    ? {}
    : undefined;
}

function invalidArguments(tool: JsonObject): JsonObject | undefined {
  const scalar = Object.entries(asObject(asObject(tool.inputSchema).properties)).find(
    ([, schema]) =>
      schemaTypes(schema).length === 1 && SCALARS.includes(schemaTypes(schema).join()),
  );
  // The value is an object, which not even a lenient server converts to a string or a number.
  if (scalar) return { [scalar[0]]: { wrong: ["type"] } };
  return needsArguments(tool) ? {} : undefined;
}

function needsArguments({ inputSchema }: JsonObject): boolean {
  const { required } = asObject(inputSchema);
  return Array.isArray(required) && required.length > 0;
}
