import type { JsonObject } from "@org/mcp-shared/json";
import { fieldsOf } from "./wire/message.ts";

const MAX_HOPS = 8;

/** The alternatives that a schema allows, each with at most one type and no `$ref` or union. */
export function formsOf(schema: unknown, root: unknown = schema, hops = 0): JsonObject[] {
  if (schema === false) return [];
  const node = fieldsOf(schema);
  if (hops > MAX_HOPS) return [node];
  const { $ref, anyOf, oneOf, const: only, ...rest } = node;
  const base: JsonObject = only === undefined ? rest : { ...rest, enum: [only] };
  const members = typeof $ref === "string" ? [resolve($ref, root)] : (anyOf ?? oneOf);
  if (Array.isArray(members)) {
    return members.flatMap((member) => formsOf(merge(base, fieldsOf(member)), root, hops + 1));
  }
  return Array.isArray(base.type) ? base.type.map((type) => ({ ...base, type })) : [base];
}

function merge(base: JsonObject, member: JsonObject): JsonObject {
  const merged = { ...base, ...member };
  if (base.properties && member.properties) {
    merged.properties = { ...fieldsOf(base.properties), ...fieldsOf(member.properties) };
  }
  if (Array.isArray(base.required) && Array.isArray(member.required)) {
    merged.required = [...base.required, ...member.required];
  }
  return merged;
}

function resolve(reference: string, root: unknown): unknown {
  return reference
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce(
      (node, step) => (Array.isArray(node) ? node[Number(step)] : fieldsOf(node)[step]),
      root,
    );
}
