import { readFile, writeFile } from "node:fs/promises";
import { messageOf } from "@org/mcp-shared/errors";
import { isObject, tryParseJson } from "@org/mcp-shared/json";
import { decodeText } from "@org/mcp-shared/text";
import * as z from "zod";
import { Failure, UsageError } from "../../failure.ts";
import { ERAS } from "../../target/protocol.ts";
import { fieldsOf, objectsIn, textOf } from "../../wire/message.ts";
import type { Survey } from "../survey.ts";

const VERSION = 1;
const HINT = "Write one with: mcp-cli check --save FILE";

const contractSchema = z.object({
  version: z.literal(VERSION),
  eras: z.array(z.enum(ERAS)),
  tools: z.array(
    z.object({
      name: z.string(),
      readOnly: z.boolean(),
      destructive: z.boolean(),
      inputSchema: z.unknown(),
      outputSchema: z.unknown().optional(),
    }),
  ),
  prompts: z.array(
    z.object({ name: z.string(), required: z.array(z.string()), optional: z.array(z.string()) }),
  ),
  resourceTemplates: z.array(z.string()),
});

/** What a program may rely on. Descriptions and single resources, which vary, are no part of it. */
export type Contract = z.infer<typeof contractSchema>;

export function contractOf({ visits }: Survey): Contract {
  const [{ tools, prompts, resourceTemplates }] = visits;
  return {
    version: VERSION,
    eras: visits.map(({ era }) => era),
    tools: tools.map(({ name, annotations, inputSchema, outputSchema }) => {
      const { readOnlyHint, destructiveHint } = fieldsOf(annotations);
      return {
        name: textOf(name),
        readOnly: readOnlyHint === true,
        destructive: readOnlyHint !== true && destructiveHint !== false,
        inputSchema: withoutProse(inputSchema ?? {}),
        outputSchema: withoutProse(outputSchema),
      };
    }),
    prompts: prompts.map((prompt) => {
      const names = (isRequired: boolean): string[] =>
        objectsIn(prompt.arguments)
          .filter(({ required }) => (required === true) === isRequired)
          .map(({ name }) => textOf(name));
      return { name: textOf(prompt.name), required: names(true), optional: names(false) };
    }),
    resourceTemplates: resourceTemplates.map(({ uriTemplate }) => textOf(uriTemplate)),
  };
}

export async function saveContract(path: string, contract: Contract): Promise<void> {
  await writeFile(path, `${JSON.stringify(contract, null, 2)}\n`).catch((error: unknown) => {
    throw new Failure(`Cannot write ${path}: ${messageOf(error)}`, "Give --save another path.");
  });
}

export async function loadContract(path: string): Promise<Contract> {
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new UsageError(`Cannot read the baseline: ${messageOf(error)}`, HINT);
  });
  const value = tryParseJson(decodeText(bytes));
  if (!isObject(value)) throw new UsageError(`${path} is no baseline: not a JSON object.`, HINT);
  if (typeof value.version === "number" && value.version > VERSION) {
    throw new UsageError(
      `${path} is in version ${value.version} of the baseline format, and this mcp-cli reads version ${VERSION}.`,
      "Upgrade mcp-cli.",
    );
  }
  const { data, error } = contractSchema.safeParse(value);
  if (data) return data;
  const place = error.issues[0]?.path.join(".");
  throw new UsageError(`${path} is no baseline: "${place}" is missing or wrong.`, HINT);
}

/** A property that is named "description" has a schema for its value, so it stays. */
function withoutProse(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withoutProse);
  if (!isObject(schema)) return schema;
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([key, value]) => !/^(description|title)$/.test(key) || typeof value !== "string")
      .map(([key, value]) => [
        key,
        /^(default|const|enum)$/.test(key) ? value : withoutProse(value),
      ]),
  );
}
