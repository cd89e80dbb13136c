import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@org/mcp-shared/json";
import { asObject, asText } from "../../protocol/message.ts";
import { schemaVariants } from "../../protocol/schema.ts";
import { error, type Finding } from "../rules/finding.ts";
import type { Contract } from "./contract.ts";

/** Finds the changes in `after` that would break a program written against `before`. */
export function* findBreakingChanges(before: Contract, after: Contract): Generator<Finding> {
  for (const era of before.eras.filter((era) => !after.eras.includes(era))) {
    yield error(era, "The protocol era is no longer served.");
  }

  for (const old of before.tools) {
    const { name } = old;
    const tool = after.tools.find((tool) => tool.name === name);
    if (!tool) {
      yield error(name, "The tool is gone.");
      continue;
    }
    if (old.readOnly && !tool.readOnly) yield error(name, "The tool is no longer read-only.");
    else if (tool.destructive && !old.destructive) yield error(name, "The tool now destroys.");
    yield* findSchemaBreaks(old.inputSchema, tool.inputSchema, "argument", name);
    if (old.outputSchema && !tool.outputSchema) yield error(name, "The output schema is gone.");
    else if (old.outputSchema) {
      yield* findSchemaBreaks(old.outputSchema, tool.outputSchema, "result field", name);
    }
  }

  for (const old of before.prompts) {
    const prompt = after.prompts.find(({ name }) => name === old.name);
    if (!prompt) yield error(old.name, "The prompt is gone.");
    else yield* findSchemaBreaks(promptSchema(old), promptSchema(prompt), "argument", old.name);
  }

  for (const template of before.resourceTemplates) {
    if (!after.resourceTemplates.includes(template)) {
      yield error(template, "The resource template is gone.");
    }
  }
}

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
/**
 * For these keywords it is too hard to tell if a new value allows more, so any change is a break.
 */
const OPAQUE_KEYWORDS = [
  "pattern",
  "format",
  "multipleOf",
  "uniqueItems",
  "prefixItems",
  "contains",
  "allOf",
  "not",
  "if",
  "then",
  "else",
  "patternProperties",
  "propertyNames",
  "dependentRequired",
];

type Role = "argument" | "result field";

function promptSchema({ required, optional }: Contract["prompts"][number]): unknown {
  const properties = Object.fromEntries([...required, ...optional].map((name) => [name, {}]));
  return { type: "object", properties, required };
}

/**
 * An argument's schema may only widen, and a result's may only narrow. Neither may lose a field.
 */
export function findSchemaBreaks(
  before: unknown,
  after: unknown,
  role: Role,
  name: string,
): Finding[] {
  return new SchemaComparison(before, after, role).compare(before, after, name);
}

class SchemaComparison {
  readonly #roots: [before: unknown, after: unknown];
  readonly #role: Role;
  /**
   * The pairs that are being compared now. They end the recursion in a schema that refers to
   * itself.
   */
  readonly #inProgress: Array<[unknown, unknown]> = [];

  constructor(before: unknown, after: unknown, role: Role) {
    this.#roots = [before, after];
    this.#role = role;
  }

  compare(before: unknown, after: unknown, path: string): Finding[] {
    if (this.#inProgress.some(([old, next]) => old === before && next === after)) return [];
    this.#inProgress.push([before, after]);
    const oldVariants = schemaVariants(before, this.#roots[0]);
    const newVariants = schemaVariants(after, this.#roots[1]);
    const [sent, accepted] = this.#orient(oldVariants, newVariants);
    const findings = sent.flatMap((variant) => {
      // Each variant that may be sent needs a variant that accepts it. If there is no such variant,
      // the variant with the fewest findings gives the clearest explanation.
      const [nearest] = accepted
        .filter((other) => acceptsType(other, variant))
        .map((other) => this.#compareVariants(...this.#orient(variant, other), path))
        .sort((a, b) => a.length - b.length);
      return (
        nearest ?? [
          this.#finding(
            path,
            `was ${describeTypes(oldVariants)} and is now ${describeTypes(newVariants)}`,
          ),
        ]
      );
    });
    this.#inProgress.pop();
    return findings;
  }

  #compareVariants(before: JsonObject, after: JsonObject, path: string): Finding[] {
    const [sent, accepted] = this.#orient(before, after);
    const changed = tightenedKeywords(sent, accepted);
    if (this.#role === "argument" && "default" in before) {
      if (!isDeepStrictEqual(before.default, after.default)) changed.push("default");
    }
    const show = (value: unknown): string => JSON.stringify(value) ?? "none";
    return [
      ...changed.map((keyword) =>
        this.#finding(path, `had ${keyword} ${show(before[keyword])}, now ${show(after[keyword])}`),
      ),
      ...this.#compareProperties(before, after, path),
      ...(accepted.items === undefined ? [] : this.compare(before.items, after.items, `${path}[]`)),
    ];
  }

  *#compareProperties(before: JsonObject, after: JsonObject, path: string): Generator<Finding> {
    const oldProperties = asObject(before.properties);
    const newProperties = asObject(after.properties);
    const isRemoved = (name: string): boolean =>
      Object.hasOwn(oldProperties, name) && !Object.hasOwn(newProperties, name);
    for (const [name, old] of Object.entries(oldProperties)) {
      if (isRemoved(name)) yield this.#finding(`${path}.${name}`, "is gone");
      else yield* this.compare(old, newProperties[name], `${path}.${name}`);
    }
    const [sent, accepted] = this.#orient(before, after);
    const change = this.#role === "argument" ? "is now required" : "may now be missing";
    for (const name of asArray(accepted.required).map(asText)) {
      if (!asArray(sent.required).includes(name) && !isRemoved(name)) {
        yield this.#finding(`${path}.${name}`, change);
      }
    }
    // Only the values of a record are compared. To forbid additional properties breaks no caller
    // that kept to the declared fields.
    if (sent.additionalProperties && accepted.additionalProperties !== undefined) {
      yield* this.compare(before.additionalProperties, after.additionalProperties, `${path}.*`);
    }
  }

  /** Turns `[before, after]` into `[sent, accepted]`, and also the other way round. */
  #orient<Side>(before: Side, after: Side): [Side, Side] {
    return this.#role === "argument" ? [before, after] : [after, before];
  }

  #finding(path: string, change: string): Finding {
    return error(path, `The ${this.#role} ${change}.`);
  }
}

function acceptsType({ type: accepted }: JsonObject, { type: sent }: JsonObject): boolean {
  return (
    accepted === undefined || accepted === sent || (accepted === "number" && sent === "integer")
  );
}

/** The keywords by which `accepted` may refuse a value that `sent` allows. */
function tightenedKeywords(sent: JsonObject, accepted: JsonObject): string[] {
  const isTighter = (keyword: string): boolean => {
    const sentValue = sent[keyword];
    const acceptedValue = accepted[keyword];
    if (acceptedValue === undefined) return false;
    if (sentValue === undefined) return true;
    if (LOWER_BOUNDS.includes(keyword)) return Number(acceptedValue) > Number(sentValue);
    if (UPPER_BOUNDS.includes(keyword)) return Number(acceptedValue) < Number(sentValue);
    if (keyword !== "enum") return !isDeepStrictEqual(sentValue, acceptedValue);
    const choices = new Set(asArray(acceptedValue).map((choice) => JSON.stringify(choice)));
    return asArray(sentValue).some((choice) => !choices.has(JSON.stringify(choice)));
  };
  return ["enum", ...LOWER_BOUNDS, ...UPPER_BOUNDS, ...OPAQUE_KEYWORDS].filter(isTighter);
}

function describeTypes(variants: JsonObject[]): string {
  return (
    [...new Set(variants.map(({ type }) => asText(type ?? "anything")))].join(" or ") || "refused"
  );
}

function asArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
