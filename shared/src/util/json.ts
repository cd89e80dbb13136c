export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value that `text` spells, or `undefined` if it is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A copy of `object` with every string in it, at any depth, passed through `change`. */
export function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  const visit = (value: unknown): unknown => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? mapStrings(value, change) : value;
  };
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, visit(value)]));
}
