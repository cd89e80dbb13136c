import { messageOf } from "@org/mcp-shared/errors";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { asObject, asText } from "../../protocol/message.ts";

const OPTIONS = { strict: false, validateFormats: false, addUsedSchema: false } as const;
const draft07 = new Ajv(OPTIONS);
const draft2020 = new Ajv2020(OPTIONS);

export interface CompiledSchema {
  /** Returns what is wrong with a value, or `undefined` if the value is valid. */
  validate?: (value: unknown) => string | undefined;
  /** The reason why the schema itself is not a valid JSON Schema. */
  problem?: string;
}

export function compile(schema: unknown): CompiledSchema {
  const { $schema, $async: _ajvOnly, ...rest } = asObject(schema);
  const ajv = isOldDraft($schema) ? draft07 : draft2020;
  try {
    const isValid = ajv.compile(rest);
    return {
      validate: (value) =>
        isValid(value) ? undefined : ajv.errorsText(isValid.errors, { dataVar: "result" }),
    };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function isOldDraft(dialect: unknown): boolean {
  return /draft-0\d/.test(asText(dialect));
}
