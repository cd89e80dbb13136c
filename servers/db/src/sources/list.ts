import { ToolError } from "@org/mcp-shared";
import type { Engine, TableSummary } from "./engine.ts";
import type { Source } from "./sources.ts";

export interface Listed extends TableSummary {
  source: string;
  engine: Engine;
}

export interface Listing {
  tables: Listed[];
  dialects: Array<{ source: string; dialect: string }>;
  errors: Array<{ source: string; code: string; message: string }>;
}

/** The tables of several sources. One that cannot be read is reported, and fails the call only if all do. */
export async function listAllTables(
  sources: readonly Source[],
  signal: AbortSignal,
): Promise<Listing> {
  const listings = await Promise.all(
    sources.map(async ({ name: source, open }): Promise<Listing & { error?: ToolError }> => {
      try {
        const engine = await open(signal);
        const tables = await engine.listTables(signal);
        return {
          tables: tables.map((table) => ({ source, engine, ...table })),
          dialects: [{ source, dialect: engine.dialect }],
          errors: engine.faults.map(({ code, message }) => ({ source, code, message })),
        };
      } catch (error) {
        if (signal.aborted || !(error instanceof ToolError)) throw error;
        return {
          tables: [],
          dialects: [],
          errors: [{ source, code: error.code, message: error.message }],
          error,
        };
      }
    }),
  );
  if (listings.every(({ error }) => error)) throw listings[0]?.error;
  return {
    tables: listings.flatMap(({ tables }) => tables),
    dialects: listings.flatMap(({ dialects }) => dialects),
    errors: listings.flatMap(({ errors }) => errors),
  };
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
