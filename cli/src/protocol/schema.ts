// Reads the JSON Schemas of tools, and converts typed text to the values that they describe.
import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { asObject, asText } from "./message.ts";

const MAX_DEPTH = 8;

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A parser for each JSON Schema type. A parser returns `undefined` for text of another type. */
const PARSERS: Record<string, (text: string, schema: unknown) => unknown> = {
  integer: (text) => {
    const value = parseNumber(text);
    return Number.isInteger(value) ? value : undefined;
  },
  number: parseNumber,
  boolean: (text) => {
    if (/^(true|yes|y)$/i.test(text)) return true;
    return /^(false|no|n)$/i.test(text) ? false : undefined;
  },
  object: (text) => {
    const value = tryParseJson(text);
    return isObject(value) ? value : undefined;
  },
  array: parseList,
  null: (text) => (text === "null" ? null : undefined),
  string: (text) => text,
};

/**
 * Lists the alternatives that a schema allows. Each has at most one type, and no `$ref` or union.
 */
export function schemaVariants(schema: unknown, root: unknown = schema, depth = 0): JsonObject[] {
  if (schema === false) return [];
  const node = asObject(schema);
  if (depth > MAX_DEPTH) return [node];
  const { $ref, anyOf, oneOf, const: constant, ...rest } = node;
  const base: JsonObject = constant === undefined ? rest : { ...rest, enum: [constant] };
  const members = typeof $ref === "string" ? [resolveReference($ref, root)] : (anyOf ?? oneOf);
  if (Array.isArray(members)) {
    return members.flatMap((member) =>
      schemaVariants(merge(base, asObject(member)), root, depth + 1),
    );
  }
  return Array.isArray(base.type) ? base.type.map((type) => ({ ...base, type })) : [base];
}

function merge(base: JsonObject, member: JsonObject): JsonObject {
  const merged = { ...base, ...member };
  if (base.properties && member.properties) {
    merged.properties = { ...asObject(base.properties), ...asObject(member.properties) };
  }
  if (Array.isArray(base.required) && Array.isArray(member.required)) {
    merged.required = [...base.required, ...member.required];
  }
  return merged;
}

function resolveReference(reference: string, root: unknown): unknown {
  return reference
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce(
      (node, step) => (Array.isArray(node) ? node[Number(step)] : asObject(node)[step]),
      root,
    );
}

/** Parses `text` as a value of `schema`. Returns `undefined` if the text fits none of its types. */
export function parseValue(text: string, schema: unknown): unknown {
  const variants = typedVariants(schema);
  if (isObject(schema) && Array.isArray(schema.enum) && schema.enum.includes(text)) return text;
  if (variants.length === 0) return parseUntyped(text);
  // If a string is allowed too, only valid JSON gets another type, so "007" and "NO" stay strings.
  if (schemaTypes(schema).includes("string") && tryParseJson(text) === undefined) return text;
  return Object.entries(PARSERS)
    .flatMap(([type, parse]) =>
      variants.filter((variant) => variant.type === type).map((variant) => parse(text, variant)),
    )
    .find((value) => value !== undefined);
}

/** Lists the types that a schema allows. An empty list means that any type is allowed. */
export function schemaTypes(schema: unknown): string[] {
  return [...new Set(typedVariants(schema).map(({ type }) => asText(type)))];
}

function typedVariants(schema: unknown): JsonObject[] {
  return schemaVariants(schema).filter(({ type }) => type !== undefined);
}

/** A whole number that JavaScript would round is refused, so that no id is silently changed. */
function parseNumber(text: string): number | undefined {
  const value = NUMBER.test(text) ? Number(text) : Number.NaN;
  const isRounded = /^[+-]?\d+$/.test(text) && !Number.isSafeInteger(value);
  return Number.isFinite(value) && !isRounded ? value : undefined;
}

function parseUntyped(text: string): unknown {
  const value = tryParseJson(text);
  if (typeof value === "number") return parseNumber(text) ?? text;
  return value === undefined ? text : value;
}

function parseList(text: string, schema: unknown): unknown[] | undefined {
  const items = isObject(schema) ? schema.items : undefined;
  const list = tryParseJson(text);
  // For a list of strings, "[1]" is one string (a glob, perhaps) and not a list with a number.
  const wantsStrings = schemaTypes(items).join() === "string";
  if (Array.isArray(list) && (!wantsStrings || list.every((item) => typeof item === "string"))) {
    return list;
  }
  const item = parseValue(text, items);
  return item === undefined ? undefined : [item];
}
