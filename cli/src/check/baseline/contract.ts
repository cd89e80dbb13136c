import { readFile, writeFile } from "node:fs/promises";
import { messageOf } from "@org/mcp-shared/errors";
import { isObject, tryParseJson } from "@org/mcp-shared/json";
import { decodeText } from "@org/mcp-shared/text";
import * as z from "zod";
import { asObject, asObjects, asText, ERAS } from "../../protocol/message.ts";
import { CliError, UsageError } from "../../terminal/errors.ts";
import type { Inspection } from "../inspect/inspect.ts";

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

/** What a program may rely on. Descriptions and individual resources vary, so they are left out. */
export type Contract = z.infer<typeof contractSchema>;

export function toContract({ sessions }: Inspection): Contract {
  const [{ tools, prompts, resourceTemplates }] = sessions;
  return {
    version: VERSION,
    eras: sessions.map(({ era }) => era),
    tools: tools.map(({ name, annotations, inputSchema, outputSchema }) => {
      const { readOnlyHint, destructiveHint } = asObject(annotations);
      return {
        name: asText(name),
        readOnly: readOnlyHint === true,
        destructive: readOnlyHint !== true && destructiveHint !== false,
        inputSchema: withoutDescriptions(inputSchema ?? {}),
        outputSchema: withoutDescriptions(outputSchema),
      };
    }),
    prompts: prompts.map((prompt) => {
      const names = (isRequired: boolean): string[] =>
        asObjects(prompt.arguments)
          .filter(({ required }) => (required === true) === isRequired)
          .map(({ name }) => asText(name));
      return { name: asText(prompt.name), required: names(true), optional: names(false) };
    }),
    resourceTemplates: resourceTemplates.map(({ uriTemplate }) => asText(uriTemplate)),
  };
}

export async function saveContract(path: string, contract: Contract): Promise<void> {
  await writeFile(path, `${JSON.stringify(contract, null, 2)}\n`).catch((error: unknown) => {
    throw new CliError(`Cannot write ${path}: ${messageOf(error)}`, "Give --save another path.");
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

/** Removes descriptions and titles. A property named "description" stays: its value is a schema. */
function withoutDescriptions(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(withoutDescriptions);
  if (!isObject(schema)) return schema;
  return Object.fromEntries(
    Object.entries(schema)
      .filter(([key, value]) => !/^(description|title)$/.test(key) || typeof value !== "string")
      .map(([key, value]) => [
        key,
        /^(default|const|enum)$/.test(key) ? value : withoutDescriptions(value),
      ]),
  );
}
