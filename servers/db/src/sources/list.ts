import { ToolError } from "@org/mcp-shared";
import type { TableSummary } from "./engine.ts";
import type { Source } from "./sources.ts";

export interface Listing {
  tables: Array<TableSummary & { source: string }>;
  errors: Array<{ source: string; code: string; message: string }>;
}

/** The tables of several sources. One that cannot be read is reported, and fails the call only if all do. */
export async function listAllTables(
  sources: readonly Source[],
  signal: AbortSignal,
): Promise<Listing> {
  const listing: Listing = { tables: [], errors: [] };
  for (const { name: source, engine } of sources) {
    try {
      const tables = await engine.listTables(signal);
      listing.tables = listing.tables.concat(tables.map((table) => ({ source, ...table })));
    } catch (error) {
      const isLastHope = listing.errors.length === sources.length - 1;
      if (signal.aborted || isLastHope || !(error instanceof ToolError)) throw error;
      listing.errors.push({ source, code: error.code, message: error.message });
    }
  }
  return listing;
}

/** Whether `name` fits a pattern with `*` or `%` for any text, or else contains it. Case is ignored. */
export function matchesPattern(name: string, pattern: string): boolean {
  const text = name.toLowerCase();
  const [first = "", ...rest] = pattern.toLowerCase().split(/[*%]/);
  const last = rest.pop();
  if (last === undefined) return text.includes(first);
  let position = text.startsWith(first) ? first.length : Number.POSITIVE_INFINITY;
  for (const part of rest) {
    const found = text.indexOf(part, position);
    if (found === -1) return false;
    position = Math.max(position, found + part.length);
  }
  return text.length - last.length >= position && text.endsWith(last);
}
