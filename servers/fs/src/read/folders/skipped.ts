import { messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { quoteName } from "./entries.ts";

const MAX_NAMED = 10;
/** The share of a result that the list of skipped files may take. */
const SHARE_OF_OUTPUT = 1 / 4;

export const skippedSchema = z
  .object({ count: z.int(), files: z.array(z.object({ path: z.string(), reason: z.string() })) })
  .optional()
  .describe(`What could not be read: how many, and up to ${MAX_NAMED} of them.`);

type Summary = z.output<typeof skippedSchema>;

/** Counts the files that a search could not read, and lists the first few in order of path. */
export class SkippedFiles {
  readonly #named: Array<{ path: string; reason: string }> = [];
  /** The paths are a set, because a search may meet a file twice. */
  readonly #paths = new Set<string>();

  add(path: string, reason: string): void {
    if (this.#paths.has(path)) return;
    this.#paths.add(path);
    this.#named.push({ path, reason });
    this.#named.sort((a, b) => (a.path < b.path ? -1 : 1)).splice(MAX_NAMED);
  }

  summary(maxOutput: number): Summary {
    if (this.#paths.size === 0) return undefined;
    let remaining = maxOutput * SHARE_OF_OUTPUT;
    const files = this.#named.filter((file) => {
      remaining -= JSON.stringify(file).length;
      return remaining >= 0;
    });
    return { count: this.#paths.size, files };
  }
}

/** Says briefly why `path` could not be read. A bug or the end of the call is thrown instead. */
export function skipReason(error: unknown, path: string, signal: AbortSignal): string {
  signal.throwIfAborted();
  if (!(error instanceof ToolError || systemCodeOf(error))) throw error;
  return messageOf(error)
    .replace(`${path} `, "")
    .replace(/(, \w+ '.*'|\.)$/s, "");
}

/** The lines about skipped files that end the text of a result. */
export function describeSkipped(skipped: Summary): string[] {
  if (!skipped) return [];
  const named = skipped.files.map(({ path, reason }) => `${quoteName(path)}: ${reason}`);
  return [
    "",
    `Skipped ${skipped.count}:`,
    ...named,
    ...(named.length < skipped.count ? ["…"] : []),
  ];
}
