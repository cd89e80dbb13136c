import type { JsonObject } from "@org/mcp-shared/json";
import { typesOf } from "../typed-value.ts";
import { fieldsOf } from "../wire/message.ts";
import { isSafeToCall } from "./tool-effects.ts";

const MAX_TOOLS = 25;
const UNKNOWN_TOOL = "mcp_cli_check_no_such_tool";
const SCALARS = ["string", "number", "integer", "boolean", "null"];

/** A call that the check makes, and why. */
export interface Trial {
  purpose: "valid" | "invalid" | "unknown";
  name: string;
  arguments: JsonObject;
}

/** The calls that are safe to make. Those that may crash the server come last. */
export function planTrials(tools: JsonObject[]): Trial[] {
  const unsafeNames = new Set(tools.filter((tool) => !isSafeToCall(tool)).map(({ name }) => name));
  const safe = tools.filter(({ name }) => !unsafeNames.has(name)).slice(0, MAX_TOOLS);
  const trials = (purpose: Trial["purpose"], argumentsFor: typeof validArguments): Trial[] =>
    safe.flatMap((tool) => {
      const args = argumentsFor(tool);
      return args && typeof tool.name === "string"
        ? [{ purpose, name: tool.name, arguments: args }]
        : [];
    });
  const unknown: Trial = { purpose: "unknown", name: UNKNOWN_TOOL, arguments: {} };
  return [
    ...trials("valid", validArguments),
    ...trials("invalid", invalidArguments),
    ...(unsafeNames.has(UNKNOWN_TOOL) ? [] : [unknown]),
  ];
}

/** Only for a tool that needs none and reaches nothing outside the server. */
function validArguments(tool: JsonObject): JsonObject | undefined {
  return fieldsOf(tool.annotations).openWorldHint === false && !needsArguments(tool)
    ? {}
    : undefined;
}

function invalidArguments(tool: JsonObject): JsonObject | undefined {
  const scalar = Object.entries(fieldsOf(fieldsOf(tool.inputSchema).properties)).find(
    ([, schema]) => typesOf(schema).length === 1 && SCALARS.includes(typesOf(schema).join()),
  );
  // No lenient server can take this for a string, a number or a flag.
  if (scalar) return { [scalar[0]]: { wrong: ["type"] } };
  return needsArguments(tool) ? {} : undefined;
}

function needsArguments({ inputSchema }: JsonObject): boolean {
  const { required } = fieldsOf(inputSchema);
  return Array.isArray(required) && required.length > 0;
}
