import * as z from "zod";

export const sourceArgument = z
  .string()
  .min(1)
  .optional()
  .describe("Which database. Needed only if there are several.");

export const sqlArgument = z.string().trim().min(1).max(1_000_000);
