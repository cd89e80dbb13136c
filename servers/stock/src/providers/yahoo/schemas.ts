import * as z from "zod";

/** Yahoo writes a missing value as null, or leaves it out. */
export function maybe<Value>(schema: z.ZodType<Value>): z.ZodType<Value | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export const text = maybe(z.string());
export const figure = maybe(z.number());
export const seconds = z.number().min(-1e10).max(1e10);
