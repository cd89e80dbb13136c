import * as z from "zod";
import { type JsonSchema, toPlainSchema } from "../input/json-schema.ts";
import { Media } from "./attachments.ts";

/** The fields that the library adds to a result that it cuts. */
const TRUNCATION_FIELDS = {
  truncated: { type: "boolean" },
  next: { type: "object", description: "The arguments that continue a cut result." },
  notice: { type: "string" },
} satisfies JsonSchema["properties"];

/**
 * Returns the schema of a tool's `structuredContent`. Text and media are put in a `content` field.
 */
export function publishedOutputSchema(output: z.ZodType): JsonSchema {
  if (output === Media.schema) {
    const text: JsonSchema = { type: "string" };
    const properties = {
      type: text,
      data: text,
      mimeType: text,
      resource: { type: "object" },
    } satisfies JsonSchema["properties"];
    const content: JsonSchema = {
      type: "array",
      items: { type: "object", properties, required: ["type"] },
    };
    return { type: "object", properties: { content, note: text }, required: ["content"] };
  }
  const object = output instanceof z.ZodString ? z.object({ content: output }) : output;
  const schema = toPlainSchema(object, "output");
  const added = Object.entries(TRUNCATION_FIELDS).filter(([name]) => !schema.properties?.[name]);
  return { ...schema, properties: { ...schema.properties, ...Object.fromEntries(added) } };
}
