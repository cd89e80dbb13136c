import { messageOf, systemCodeOf, ToolError } from "@org/mcp-shared";
import * as z from "zod";
import { printable } from "../folders/entries.ts";

const MAX_NAMED = 10;
/** The part of a result that the names may take. */
const SHARE_OF_OUTPUT = 1 / 4;

export const skippedSchema = z
  .object({ count: z.int(), files: z.array(z.object({ path: z.string(), reason: z.string() })) })
  .optional()
  .describe(`What could not be read: how many, and up to ${MAX_NAMED} of them.`);

type Summary = z.output<typeof skippedSchema>;

/** Counts what a search could not read, and names the first by path. */
export class Skipped {
  readonly #named: Array<{ path: string; reason: string }> = [];
  /** A search may come upon a file twice. */
  readonly #paths = new Set<string>();

  add(path: string, reason: string): void {
    if (this.#paths.has(path)) return;
    this.#paths.add(path);
    this.#named.push({ path, reason });
    this.#named.sort((a, b) => (a.path < b.path ? -1 : 1)).splice(MAX_NAMED);
  }

  summary(maxOutput: number): Summary {
    if (this.#paths.size === 0) return undefined;
    let room = maxOutput * SHARE_OF_OUTPUT;
    const files = this.#named.filter((file) => {
      room -= JSON.stringify(file).length;
      return room >= 0;
    });
    return { count: this.#paths.size, files };
  }
}

/** Why `path` could not be read. It rethrows a bug, and the end of the call. */
export function reasonOf(error: unknown, path: string, signal: AbortSignal): string {
  signal.throwIfAborted();
  if (!(error instanceof ToolError || systemCodeOf(error))) throw error;
  return messageOf(error)
    .replace(`${path} `, "")
    .replace(/(, \w+ '.*'|\.)$/s, "");
}

/** The lines that end a result's text. */
export function describeSkipped(skipped: Summary): string[] {
  if (!skipped) return [];
  const named = skipped.files.map(({ path, reason }) => `${printable(path)}: ${reason}`);
  return [
    "",
    `Skipped ${skipped.count}:`,
    ...named,
    ...(named.length < skipped.count ? ["…"] : []),
  ];
}
