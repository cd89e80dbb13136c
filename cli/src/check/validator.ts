import { messageOf } from "@org/mcp-shared/errors";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { fieldsOf, textOf } from "../wire/message.ts";

const OPTIONS = { strict: false, validateFormats: false, addUsedSchema: false } as const;
const draft07 = new Ajv(OPTIONS);
const draft2020 = new Ajv2020(OPTIONS);

export interface Compiled {
  /** Says what is wrong with a value, if anything is. */
  validate?: (value: unknown) => string | undefined;
  /** Why it is no valid JSON Schema. */
  problem?: string;
}

export function compile(schema: unknown): Compiled {
  const { $schema, $async: _ajvOnly, ...rest } = fieldsOf(schema);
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
  return /draft-0\d/.test(textOf(dialect));
}
