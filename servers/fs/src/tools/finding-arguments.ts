import * as z from "zod";
import { globArgument, pathArgument } from "./arguments.ts";

export const placeArgument = pathArgument("The directory or file")
  .optional()
  .describe(
    "The directory or file to search: absolute, or relative to the first allowed directory. Default: all allowed directories.",
  );

export const fileGlobArgument = globArgument
  .optional()
  .describe(
    'Only these files: "*.ts" at any depth, "src/**/*.{js,ts}" by relative path, "!*.md" for all others.',
  );

/** `what` is such as "Files". */
export function limitArgument(what: string, usual: number, most: number): z.ZodDefault<z.ZodInt> {
  return z
    .int()
    .min(1)
    .max(most)
    .default(usual)
    .describe(`${what} to return, up to ${most}. Default: ${usual}.`);
}
