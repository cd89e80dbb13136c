// What the server and its SQLite child processes say to each other.
import type { Cell, Query, Rows } from "../sources/engine.ts";

export const MAX_MEMORY_BYTES: number = 1024 ** 3;
/** Written to a child's stderr just before it ends itself for passing that limit. */
export const OUT_OF_MEMORY = "out of memory";
/** The code for a statement that SQLite says would write. */
export const NOT_A_READ = "NOT_A_READ";
/** The code for a native driver that cannot be loaded. */
export const NO_DRIVER = "NO_DRIVER";

export interface Bindings {
  positional: Cell[];
  named: Record<string, Cell>;
}

export interface Job extends Omit<Query, "params"> {
  path: string;
  bindings: Bindings;
  /** An `EXPLAIN` or a reading pragma, which is harmless whatever SQLite says of it. */
  onlyReports: boolean;
}

export interface Failure {
  /** SQLite's or the system's code, such as `SQLITE_BUSY`, or one of those above. */
  code: string;
  message: string;
}

export type Outcome = Rows | { failure: Failure };
