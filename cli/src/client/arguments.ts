import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { nearMiss } from "@org/mcp-shared/nearest";
import { UsageError } from "../failure.ts";
import { typedValue, typesOf } from "../typed-value.ts";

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

/** Gives each value the type that `schema` declares for it. A list's key may be repeated. */
export function typedArguments(pairs: Pair[], schema: JsonObject = {}): JsonObject {
  const values = new Map<string, unknown>();
  for (const [key, text] of pairs) {
    const property = propertyOf(schema, key);
    const value = typedValue(text, property);
    if (value === undefined) throw mistyped(key, text, property);
    const earlier = values.get(key);
    if (earlier === undefined) values.set(key, value);
    else if (Array.isArray(earlier)) values.set(key, earlier.concat(value));
    else throw new UsageError(`"${key}" is given twice, and is no list.`, "Give it once.");
  }
  return Object.fromEntries(values);
}

/** Many servers drop a key that they do not know, so a misspelt `dryRun` would write. */
function propertyOf({ properties, additionalProperties }: JsonObject, key: string): unknown {
  if (!isObject(properties)) return additionalProperties;
  if (Object.hasOwn(properties, key)) return properties[key];
  if (additionalProperties) return additionalProperties;
  const names = Object.keys(properties);
  const meant = nearMiss(key, names);
  throw new UsageError(
    `"${key}" is not an argument${meant ? `; did you mean "${meant}"?` : "."}`,
    names.length > 0 ? `The arguments are: ${names.join(", ")}.` : "It takes none.",
  );
}

function mistyped(key: string, text: string, property: unknown): UsageError {
  const types = typesOf(property);
  const isJson = types.includes("array") || types.includes("object");
  return new UsageError(
    `"${key}" must be of type ${types.join(" or ")}, and "${text}" cannot be sent as one.`,
    isJson ? "Write it as JSON, in single quotes." : "mcp-cli list --json shows the schema.",
  );
}
