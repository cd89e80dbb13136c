import type { JsonObject } from "@org/mcp-shared/json";
import { fieldsOf, textOf } from "../wire/message.ts";

const DESTROYS = /^(delete|remove|drop|destroy|erase|wipe|purge|truncate|overwrite|kill|rm)$/;
const CHANGES = /^(write|create|update|insert|edit|move|rename|send|upload|deploy|set)$/;
const READS = /^(get|list|read|search|find|describe|show|preview|check|count|can|is|explain)$/;
const RUNS = /^(run|exec|execute|eval|evaluate|shell|bash|terminal|spawn)$/;
const CODE_ARGUMENT = /^(command|cmd|script|code|shell|function)$/i;

/** The words of a name in any style, in lower case. */
function wordsOf(name: unknown): string[] {
  return textOf(name)
    .split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
}

/** What a tool's name says that it does. The first verb decides: `get_update` only reads. */
export function namedEffect({ name }: JsonObject): "destroys" | "changes" | undefined {
  for (const word of wordsOf(name)) {
    if (READS.test(word)) return undefined;
    if (DESTROYS.test(word)) return "destroys";
    if (CHANGES.test(word)) return "changes";
  }
  return undefined;
}

/** The names of the arguments that are not limited to a list of choices. */
export function freeArguments({ inputSchema }: JsonObject): string[] {
  return Object.entries(fieldsOf(fieldsOf(inputSchema).properties))
    .filter(([, schema]) => fieldsOf(schema).enum === undefined)
    .map(([name]) => name);
}

export function runsCode(tool: JsonObject): boolean {
  return (
    wordsOf(tool.name).some((word) => RUNS.test(word)) &&
    freeArguments(tool).some((name) => CODE_ARGUMENT.test(name))
  );
}

/** Marked read-only, with nothing about it that says otherwise. */
export function isSafeToCall(tool: JsonObject): boolean {
  const { readOnlyHint, destructiveHint } = fieldsOf(tool.annotations);
  return readOnlyHint === true && destructiveHint !== true && !namedEffect(tool) && !runsCode(tool);
}
