import type { Setup } from "@org/mcp-shared";
import type { Column } from "../sources/engine.ts";
import type { Bound, Transaction, WriteMode } from "../sql/dialect.ts";
import type { Pooled } from "../sql/pool.ts";
import type { Address } from "./address.ts";

export const CONNECT_TIMEOUT_MS = 10_000;

export interface RemoteSettings extends Pick<Setup, "onClose"> {
  address: Address;
  timeoutSeconds: number;
}

export interface RawBatch {
  columns: Column[];
  /** Exact values, with blobs as buffers. */
  rows: unknown[][];
}

/** One connection to a database server. Its methods fail with a `ToolError`. */
export interface Session extends Pooled, Transaction {
  /** `wanted` is the most rows that will be read, which may be infinite. */
  beginRead(wanted: number): Promise<void>;
  beginWrite(mode: WriteMode): Promise<void>;
  /** Yields at least one batch. */
  read(statement: Bound, wanted: number): AsyncIterable<RawBatch>;
  /** Rolls back, and forgets the locks, variables and settings that outlive a transaction. */
  reset(): Promise<void>;
}

/** The database's own time limit. It matters only if this process dies and cannot stop a query. */
export function backstopSeconds({ timeoutSeconds }: RemoteSettings): number {
  return Math.ceil(timeoutSeconds) + 1;
}
