import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@org/mcp-shared/json";
import { formsOf } from "../../schema-forms.ts";
import { fieldsOf, textOf } from "../../wire/message.ts";
import { error, type Finding } from "../finding.ts";

const LOWER_BOUNDS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
/** Whether one of these allows all that another did cannot be worked out, so any change counts. */
const OPAQUE = [
  ...["pattern", "format", "multipleOf", "uniqueItems", "prefixItems", "contains", "allOf", "not"],
  ...["if", "then", "else", "patternProperties", "propertyNames", "dependentRequired"],
];

type Role = "argument" | "result field";

/** Arguments may only come to allow more, and results only less. Neither may lose a field. */
export function schemaBreaks(before: unknown, after: unknown, role: Role, name: string): Finding[] {
  return new Comparison(before, after, role).schemas(before, after, name);
}

class Comparison {
  readonly #roots: [before: unknown, after: unknown];
  readonly #role: Role;
  /** The pairs that are being compared, as a schema may refer to itself. */
  readonly #entered: Array<[unknown, unknown]> = [];

  constructor(before: unknown, after: unknown, role: Role) {
    this.#roots = [before, after];
    this.#role = role;
  }

  schemas(before: unknown, after: unknown, path: string): Finding[] {
    if (this.#entered.some(([old, next]) => old === before && next === after)) return [];
    this.#entered.push([before, after]);
    const olds = formsOf(before, this.#roots[0]);
    const news = formsOf(after, this.#roots[1]);
    const [sent, accepted] = this.#orient(olds, news);
    const findings = sent.flatMap((form) => {
      // Each form that may be sent needs one that takes it. The nearest explains the break.
      const [nearest] = accepted
        .filter((other) => takesType(other, form))
        .map((other) => this.#forms(...this.#orient(form, other), path))
        .sort((a, b) => a.length - b.length);
      return nearest ?? [this.#break(path, `was ${typesIn(olds)} and is now ${typesIn(news)}`)];
    });
    this.#entered.pop();
    return findings;
  }

  #forms(before: JsonObject, after: JsonObject, path: string): Finding[] {
    const [sent, accepted] = this.#orient(before, after);
    const changed = tightenedKeywords(sent, accepted);
    if (this.#role === "argument" && "default" in before) {
      if (!isDeepStrictEqual(before.default, after.default)) changed.push("default");
    }
    const show = (value: unknown): string => JSON.stringify(value) ?? "none";
    return [
      ...changed.map((keyword) =>
        this.#break(path, `had ${keyword} ${show(before[keyword])}, now ${show(after[keyword])}`),
      ),
      ...this.#properties(before, after, path),
      ...(accepted.items === undefined ? [] : this.schemas(before.items, after.items, `${path}[]`)),
    ];
  }

  *#properties(before: JsonObject, after: JsonObject, path: string): Generator<Finding> {
    const [olds, news] = [fieldsOf(before.properties), fieldsOf(after.properties)];
    const isGone = (name: string): boolean =>
      Object.hasOwn(olds, name) && !Object.hasOwn(news, name);
    for (const [name, old] of Object.entries(olds)) {
      if (isGone(name)) yield this.#break(`${path}.${name}`, "is gone");
      else yield* this.schemas(old, news[name], `${path}.${name}`);
    }
    const [sent, accepted] = this.#orient(before, after);
    const change = this.#role === "argument" ? "is now required" : "may now be missing";
    for (const name of listOf(accepted.required).map(textOf)) {
      if (!listOf(sent.required).includes(name) && !isGone(name)) {
        yield this.#break(`${path}.${name}`, change);
      }
    }
    // A record's values. Merely closing an object breaks nobody who kept to its declared fields.
    if (sent.additionalProperties && accepted.additionalProperties !== undefined) {
      yield* this.schemas(before.additionalProperties, after.additionalProperties, `${path}.*`);
    }
  }

  /** Puts first the side whose values the other must take. Doing it twice undoes it. */
  #orient<Side>(before: Side, after: Side): [Side, Side] {
    return this.#role === "argument" ? [before, after] : [after, before];
  }

  #break(path: string, change: string): Finding {
    return error(path, `The ${this.#role} ${change}.`);
  }
}

function takesType({ type: accepted }: JsonObject, { type: sent }: JsonObject): boolean {
  return (
    accepted === undefined || accepted === sent || (accepted === "number" && sent === "integer")
  );
}

/** The keywords by which `accepted` may refuse a value that `sent` allows. */
function tightenedKeywords(sent: JsonObject, accepted: JsonObject): string[] {
  const isTighter = (keyword: string): boolean => {
    const [was, is] = [sent[keyword], accepted[keyword]];
    if (is === undefined) return false;
    if (was === undefined) return true;
    if (LOWER_BOUNDS.includes(keyword)) return Number(is) > Number(was);
    if (UPPER_BOUNDS.includes(keyword)) return Number(is) < Number(was);
    if (keyword !== "enum") return !isDeepStrictEqual(was, is);
    const choices = new Set(listOf(is).map((choice) => JSON.stringify(choice)));
    return listOf(was).some((choice) => !choices.has(JSON.stringify(choice)));
  };
  return ["enum", ...LOWER_BOUNDS, ...UPPER_BOUNDS, ...OPAQUE].filter(isTighter);
}

function typesIn(forms: JsonObject[]): string {
  return (
    [...new Set(forms.map(({ type }) => textOf(type ?? "anything")))].join(" or ") || "refused"
  );
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
