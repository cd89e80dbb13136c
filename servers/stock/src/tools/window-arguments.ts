import * as z from "zod";
import { RANGES } from "../market/window.ts";

const day = z
  .string()
  .trim()
  .min(1)
  .refine(
    (text) => /^[12]/.test(text) && z.iso.date().safeParse(text).success,
    "must be a real day written as YYYY-MM-DD",
  );

/** The arguments of every tool that looks at a stretch of time. */
export const windowArguments = {
  range: z
    .enum(RANGES)
    .optional()
    .describe("How far back from the latest price. Give either this, or start and end."),
  start: day.optional().describe("First day, as YYYY-MM-DD. Without it, from the first price."),
  end: day.optional().describe("Last day, inclusive, as YYYY-MM-DD. Without it, to the latest."),
};
