import type { ErrorShape } from "@org/mcp-shared/errors";
import type { Note } from "@org/mcp-shared/tables/files";

export interface Load {
  database: string;
  /** The tables to drop first. */
  stale: string[];
  file?: { path: string; name: string };
}

export interface LoadedTable {
  name: string;
  part: string | undefined;
  notes: Note[];
}

export interface Loaded {
  tables: LoadedTable[];
  /** Why the file has no tables. */
  error?: ErrorShape;
}
