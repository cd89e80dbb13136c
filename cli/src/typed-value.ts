import { isObject, type JsonObject, tryParseJson } from "@org/mcp-shared/json";
import { formsOf } from "./schema-forms.ts";
import { textOf } from "./wire/message.ts";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** How typed text becomes each of JSON Schema's types. `undefined` means that it is not one. */
const READERS: Record<string, (text: string, schema: unknown) => unknown> = {
  integer: (text) => {
    const value = readNumber(text);
    return Number.isInteger(value) ? value : undefined;
  },
  number: readNumber,
  boolean: (text) => {
    if (/^(true|yes|y)$/i.test(text)) return true;
    return /^(false|no|n)$/i.test(text) ? false : undefined;
  },
  object: (text) => [tryParseJson(text)].find(isObject),
  array: readList,
  null: (text) => (text === "null" ? null : undefined),
  string: (text) => text,
};

/** The value that `text` stands for under `schema`, or `undefined` if it fits none of its types. */
export function typedValue(text: string, schema: unknown): unknown {
  const choices = typedFormsOf(schema);
  if (isObject(schema) && Array.isArray(schema.enum) && schema.enum.includes(text)) return text;
  if (choices.length === 0) return readUntyped(text);
  // Where text is allowed too, only JSON's own spellings mean something else: not "007" or "NO".
  if (typesOf(schema).includes("string") && tryParseJson(text) === undefined) return text;
  return Object.entries(READERS)
    .flatMap(([type, read]) =>
      choices.filter((form) => form.type === type).map((form) => read(text, form)),
    )
    .find((value) => value !== undefined);
}

/** The types that a schema allows. None means any. */
export function typesOf(schema: unknown): string[] {
  return [...new Set(typedFormsOf(schema).map(({ type }) => textOf(type)))];
}

function typedFormsOf(schema: unknown): JsonObject[] {
  return formsOf(schema).filter(({ type }) => type !== undefined);
}

/** A whole number that JavaScript would round is refused, so that no id is silently changed. */
function readNumber(text: string): number | undefined {
  const value = NUMBER.test(text) ? Number(text) : Number.NaN;
  const isRounded = /^[+-]?\d+$/.test(text) && !Number.isSafeInteger(value);
  return Number.isFinite(value) && !isRounded ? value : undefined;
}

function readUntyped(text: string): unknown {
  const value = tryParseJson(text);
  if (typeof value === "number") return readNumber(text) ?? text;
  return value === undefined ? text : value;
}

function readList(text: string, schema: unknown): unknown[] | undefined {
  const items = isObject(schema) ? schema.items : undefined;
  const list = tryParseJson(text);
  // In a list of strings, "[1]" is one glob and not a list that holds a number.
  const wantsStrings = typesOf(items).join() === "string";
  if (Array.isArray(list) && (!wantsStrings || list.every((item) => typeof item === "string"))) {
    return list;
  }
  const item = typedValue(text, items);
  return item === undefined ? undefined : [item];
}
