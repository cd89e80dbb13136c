import type { Setup } from "@org/mcp-shared";
import type { Transaction, WriteMode } from "../../engine/driver.ts";
import type { PoolMember } from "../../engine/pool.ts";
import type { Column } from "../../sql/cells.ts";
import type { BoundStatement } from "../../sql/parameters.ts";
import type { Address } from "./address.ts";

export const CONNECT_TIMEOUT_MS = 10_000;

export interface RemoteSettings extends Pick<Setup, "onClose"> {
  address: Address;
  timeoutSeconds: number;
}

export interface RawBatch {
  columns: Column[];
  /** The values are exact, and blobs are still buffers. */
  rows: unknown[][];
}

/** One connection to a database server. Its methods fail with a `ToolError`. */
export interface Session extends PoolMember, Transaction {
  /** `rowLimit` is the most rows that the caller will read, and may be infinite. */
  beginRead(rowLimit: number): Promise<void>;
  beginWrite(mode: WriteMode): Promise<void>;
  /** Yields at least one batch. */
  read(statement: BoundStatement, rowLimit: number): AsyncIterable<RawBatch>;
  /** Rolls back, and clears the locks, variables and settings that outlive a transaction. */
  reset(): Promise<void>;
}

/** The time limit that the database enforces, in case this process dies and cannot stop a query. */
export function databaseTimeoutSeconds({ timeoutSeconds }: RemoteSettings): number {
  return Math.ceil(timeoutSeconds) + 1;
}
