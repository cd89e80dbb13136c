import type { JsonObject } from "@org/mcp-shared/json";
import { asObject, asText } from "../../protocol/message.ts";

const DESTRUCTIVE_VERB =
  /^(delete|remove|drop|destroy|erase|wipe|purge|truncate|overwrite|kill|rm)$/;
const WRITE_VERB = /^(write|create|update|insert|edit|move|rename|send|upload|deploy|set)$/;
const READ_VERB = /^(get|list|read|search|find|describe|show|preview|check|count|can|is|explain)$/;
const EXECUTE_VERB = /^(run|exec|execute|eval|evaluate|shell|bash|terminal|spawn)$/;
const CODE_ARGUMENT = /^(command|cmd|script|code|shell|function)$/i;

/** Splits a name in snake, kebab or camel case into lower-case words. */
function splitName(name: unknown): string[] {
  return asText(name)
    .split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
}

/** Guesses a tool's effect from its name. The first verb decides, so `get_update` only reads. */
export function effectFromName({ name }: JsonObject): "destroys" | "changes" | undefined {
  for (const word of splitName(name)) {
    if (READ_VERB.test(word)) return undefined;
    if (DESTRUCTIVE_VERB.test(word)) return "destroys";
    if (WRITE_VERB.test(word)) return "changes";
  }
  return undefined;
}

/** The names of the arguments that are not limited to a list of choices. */
export function freeFormArguments({ inputSchema }: JsonObject): string[] {
  return Object.entries(asObject(asObject(inputSchema).properties))
    .filter(([, schema]) => asObject(schema).enum === undefined)
    .map(([name]) => name);
}

export function runsCode(tool: JsonObject): boolean {
  return (
    splitName(tool.name).some((word) => EXECUTE_VERB.test(word)) &&
    freeFormArguments(tool).some((name) => CODE_ARGUMENT.test(name))
  );
}

/** Whether a tool is marked read-only, and neither its name nor its arguments suggest otherwise. */
export function isSafeToCall(tool: JsonObject): boolean {
  const { readOnlyHint, destructiveHint } = asObject(tool.annotations);
  return (
    readOnlyHint === true && destructiveHint !== true && !effectFromName(tool) && !runsCode(tool)
  );
}
