import { createInterface } from "node:readline/promises";
import type { ElicitRequest, ElicitResult } from "@modelcontextprotocol/client";
import { isObject, type JsonObject } from "@org/mcp-shared/json";
import { parseValue, schemaTypes } from "../protocol/schema.ts";
import { printNote } from "./output.ts";
import { safeLine, safeText } from "./text.ts";

/** Asks the user one question. Resolves to `undefined` if the user ends the input instead. */
export type AskLine = (question: string) => Promise<string | undefined>;

/** Answers a server's question. */
export type ElicitHandler = (question: ElicitRequest["params"]) => Promise<ElicitResult>;

type Content = NonNullable<ElicitResult["content"]>;

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

/** Asks on stderr, so that stdout holds only the result. */
export const askAtTerminal: AskLine = (question) =>
  new Promise<string | undefined>((resolve, reject) => {
    const lines = createInterface({ input: process.stdin, output: process.stderr });
    lines.once("close", () => resolve(undefined));
    lines.question(question).then((answer) => {
      resolve(answer);
      lines.close();
    }, reject);
  });

/** Shows a server's question, and fills in its form from what the user types. */
export function createElicitHandler(ask: AskLine): ElicitHandler {
  return async (question) => {
    if (question.mode === "url") return { action: "decline" };
    printNote(safeText(question.message));
    const { properties, required = [] } = question.requestedSchema;
    const fields = Object.entries(properties);
    const [first] = fields;
    const isConfirmation = fields.length <= 1 && (!first || first[1].type === "boolean");

    // Only a typed "y" or "yes" counts as agreement, whatever default the server gives.
    const reply = await ask(isConfirmation ? "Go ahead? [y/N] " : "Answer? [y/N] ");
    if (reply === undefined) return { action: "cancel" };
    if (!/^y(es)?$/i.test(reply.trim())) return { action: "decline" };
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
  const choices = listChoices(field);
  const expected = choices.length > 0 ? choices.join(", ") : schemaTypes(field).join(" or ");
  const fallback = field.default === undefined ? "" : ` [${JSON.stringify(field.default)}]`;
  if (typeof field.description === "string") printNote(safeLine(field.description));
  for (;;) {
    const text = await ask(`${safeLine(`${field.title ?? name} (${expected})${fallback}`)}: `);
    if (text === undefined) return undefined;
    if (text === "" && field.default !== undefined) return { [name]: field.default };
    if (text === "" && !isRequired) return {};
    const value = text === "" ? undefined : parseValue(text, field);
    const isOffered =
      choices.length === 0 || [value].flat().every((item) => choices.includes(item));
    if (value !== undefined && isOffered) return { [name]: value };
    printNote(safeLine(`Expected: ${expected}.`));
  }
}

function listChoices(field: JsonObject): unknown[] {
  if (isObject(field.items)) return listChoices(field.items);
  if (Array.isArray(field.enum)) return field.enum;
  const titled = field.oneOf ?? field.anyOf;
  return Array.isArray(titled) ? titled.filter(isObject).map((choice) => choice.const) : [];
}
