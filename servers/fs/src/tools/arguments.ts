import * as z from "zod";

const MAX_PATH_LENGTH = 4096;
const MAX_GLOB_LENGTH = 1024;

/** `what` is such as "The file". */
export function pathArgument(what: string): z.ZodString {
  return z
    .string()
    .max(MAX_PATH_LENGTH)
    .describe(`${what}: absolute, or relative to the first allowed directory.`);
}

export const globArgument = z.string().max(MAX_GLOB_LENGTH);

export const excludePatternsArgument = z
  .array(globArgument)
  .max(200)
  .default([])
  .describe(
    'Up to 200 names to leave out at any depth ("node_modules"), or globs on the relative path ("**/*.log").',
  );

export const offsetArgument = z
  .int()
  .min(0)
  .default(0)
  .describe("Entries to pass over, to continue a cut result. Default: 0.");

export const projectArgument = z
  .string()
  .max(MAX_PATH_LENGTH)
  .default(".")
  .describe("The project's directory. Default: the first allowed directory.");

/** Text that is bound for a file, where half of a character would be saved as another one. */
export const textArgument = z
  .string()
  .refine((text) => text.isWellFormed(), "holds half of a character (a lone surrogate)");
