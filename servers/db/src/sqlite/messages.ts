// What the server and its SQLite child processes say to each other.
import type { Load, Loaded } from "../files/messages.ts";
import type { Caps, Cell, Rows } from "../sources/engine.ts";
import type { WriteMode } from "../sql/dialect.ts";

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

export interface Read {
  path: string;
  sql: string;
  bindings: Bindings;
  /** An `EXPLAIN` or a reading pragma, which is harmless whatever SQLite says of it. */
  onlyReports: boolean;
}

/** A `scan` goes on with `next`, and a `begin` with `run`, `probe` and `commit`. Both end with `finish`. */
export type Job =
  | ({ kind: "query"; caps: Caps } & Read)
  | ({ kind: "scan" } & Read)
  | ({ kind: "load" } & Load)
  | { kind: "begin"; path: string; mode: WriteMode }
  | { kind: "run"; sql: string; bindings: Bindings }
  | { kind: "probe"; sql: string }
  | { kind: "next" | "commit" | "finish" };

export interface Reply extends Rows {
  changes: number;
  loaded?: Loaded;
}

export interface Failure {
  /** SQLite's or the system's code, such as `SQLITE_BUSY`, or one of those above. */
  code: string;
  message: string;
}

export type Outcome = Reply | { failure: Failure };
