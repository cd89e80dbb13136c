import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { nearMiss } from "@org/mcp-shared/nearest";
import { parseValue, schemaTypes } from "../protocol/schema.ts";
import { UsageError } from "../terminal/errors.ts";

export type Pair = [key: string, text: string];

export function splitPairs(words: string[]): Pair[] {
  return words.map((word) => {
    const split = word.indexOf("=");
    if (split > 0) return [word.slice(0, split), word.slice(split + 1)];
    throw new UsageError(
      `"${word}" is not key=value.`,
      'Quote a value that has spaces, as in city="New York", and put -- before the server\'s command.',
    );
  });
}

export function parseJsonArguments(text = "{}"): JsonObject {
  const value = tryParseJson(text);
  if (isObject(value)) return value;
  throw new UsageError("--args is not a JSON object.", `Write it as --args '{"limit": 5}'.`);
}

/** Converts each value to the type that `schema` declares. The key of a list may be repeated. */
export function parseArguments(pairs: Pair[], schema: JsonObject = {}): JsonObject {
  const values = new Map<string, unknown>();
  for (const [key, text] of pairs) {
    const property = findProperty(schema, key);
    const value = parseValue(text, property);
    if (value === undefined) throw typeError(key, text, property);
    const previous = values.get(key);
    if (previous === undefined) values.set(key, value);
    else if (Array.isArray(previous)) values.set(key, previous.concat(value));
    else throw new UsageError(`"${key}" is given twice, and is no list.`, "Give it once.");
  }
  return Object.fromEntries(values);
}

/** Refuses an unknown key. Many servers ignore such a key, so a misspelt `dryRun` would write. */
function findProperty({ properties, additionalProperties }: JsonObject, key: string): unknown {
  if (!isObject(properties)) return additionalProperties;
  if (Object.hasOwn(properties, key)) return properties[key];
  if (additionalProperties) return additionalProperties;
  const names = Object.keys(properties);
  const suggestion = nearMiss(key, names);
  throw new UsageError(
    `"${key}" is not an argument${suggestion ? `; did you mean "${suggestion}"?` : "."}`,
    names.length > 0 ? `The arguments are: ${names.join(", ")}.` : "It takes none.",
  );
}

function typeError(key: string, text: string, property: unknown): UsageError {
  const types = schemaTypes(property);
  const isJson = types.includes("array") || types.includes("object");
  return new UsageError(
    `"${key}" must be of type ${types.join(" or ")}, and "${text}" cannot be sent as one.`,
    isJson ? "Write it as JSON, in single quotes." : "mcp-cli list --json shows the schema.",
  );
}
