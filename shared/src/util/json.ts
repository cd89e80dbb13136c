export type JsonObject = Record<string, unknown>;

/**
 * Tells whether a value is an object, and neither `null` nor an array.
 *
 * @example
 * if (isObject(message)) console.log(message.method);
 */
export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Parses JSON, and returns `undefined` if the text is not JSON.
 *
 * @example
 * tryParseJson("[1]"); // [1]
 * tryParseJson("[1"); // undefined
 */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * Copies an object, and passes every string value in it, at any depth, through `change`.
 *
 * @example
 * mapStrings({ tags: [" a "] }, (text) => text.trim()); // { tags: ["a"] }
 */
export function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? mapStrings(value, change) : value;
  };
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, visit(value)]));
}
