import type { ElicitRequest, ElicitResult } from "@modelcontextprotocol/client";
import { isObject, type JsonObject } from "@org/mcp-shared/json";
import { typedValue, typesOf } from "../typed-value.ts";
import type { AskLine } from "./ask.ts";
import { printNote } from "./output.ts";
import { safeLine, safeText } from "./safe-text.ts";

/** Answers a server's question. */
export type Elicit = (question: ElicitRequest["params"]) => Promise<ElicitResult>;

type Content = NonNullable<ElicitResult["content"]>;

/** Shows a server's question, and fills in its form from what the user types. */
export function elicitWith(ask: AskLine): Elicit {
  return async (question) => {
    if (question.mode === "url") return { action: "decline" };
    printNote(safeText(question.message));
    const { properties, required = [] } = question.requestedSchema;
    const fields = Object.entries(properties);
    const [first] = fields;
    const isConfirmation = fields.length <= 1 && (!first || first[1].type === "boolean");

    // Whatever the server's default, only a typed yes agrees.
    const agreed = await ask(isConfirmation ? "Go ahead? [y/N] " : "Answer? [y/N] ");
    if (agreed === undefined) return { action: "cancel" };
    if (!/^y(es)?$/i.test(agreed.trim())) return { action: "decline" };
    if (isConfirmation) return { action: "accept", content: first ? { [first[0]]: true } : {} };

    const content: Content = {};
    for (const [name, field] of fields) {
      const answer = await askField(ask, name, field, required.includes(name));
      if (!answer) return { action: "cancel" };
      Object.assign(content, answer);
    }
    return { action: "accept", content };
  };
}

async function askField(
  ask: AskLine,
  name: string,
  field: JsonObject,
  isRequired: boolean,
): Promise<JsonObject | undefined> {
  const choices = choicesOf(field);
  const expected = choices.length > 0 ? choices.join(", ") : typesOf(field).join(" or ");
  const fallback = field.default === undefined ? "" : ` [${JSON.stringify(field.default)}]`;
  if (typeof field.description === "string") printNote(safeLine(field.description));
  for (;;) {
    const text = await ask(`${safeLine(`${field.title ?? name} (${expected})${fallback}`)}: `);
    if (text === undefined) return undefined;
    if (text === "" && field.default !== undefined) return { [name]: field.default };
    if (text === "" && !isRequired) return {};
    const value = text === "" ? undefined : typedValue(text, field);
    const isOffered = choices.length === 0 || [value].flat().every((one) => choices.includes(one));
    if (value !== undefined && isOffered) return { [name]: value };
    printNote(safeLine(`Expected: ${expected}.`));
  }
}

function choicesOf(field: JsonObject): unknown[] {
  if (isObject(field.items)) return choicesOf(field.items);
  if (Array.isArray(field.enum)) return field.enum;
  const titled = field.oneOf ?? field.anyOf;
  return Array.isArray(titled) ? titled.filter(isObject).map((choice) => choice.const) : [];
}
